#include <encode.glsl>
#include <shadow.glsl>
#include <air.glsl>

// 0 in the shadow of the nearest celestial body, however far that is from the shadow maps.
float daylit(vec3 point) {
#ifdef NO_BODIES
    return 1.0;
#else
    vec3 outward = point - homeCentre;
    float miss = length(outward - towardSun * min(dot(outward, towardSun), 0.0));
    float behind = clamp(-20.0 * dot(outward, towardSun) / (occluderRadius + 1e-6), 0.0, 1.0);
    return 1.0 - behind * clamp(50.0 - 50.0 * miss / (occluderRadius + 1e-6), 0.0, 1.0);
#endif
}

// The share of the sun that reaches a point, if the light has shadows.
float sunAt(vec3 point, vec3 normal) {
#ifdef SHADOWS
    return daylit(point) * sunShare(point, normal, length(point));
#else
    return daylit(point);
#endif
}

// A dull highlight, like paint's.
float highlight(vec3 normal, vec3 eye) {
    vec3 between = towardSun + eye;
    float alignment = max(dot(normal, between), 0.0) * inversesqrt(dot(between, between) + 1e-6);
    const float tightness = 90.0;
    float lobe = alignment / (tightness - (tightness - 1.0) * alignment);
    return 0.3 * lobe * lobe;
}

// Light from the sky above and the ground below, uneven so that shaded faces differ.
vec3 indirectLight(vec3 normal) {
    vec3 facing = upright(normal);
    return ambient * (0.74 + 0.26 * facing.y + 0.13 * facing.z) + bounce * (1.0 - facing.y) * (0.5 + 0.1 * facing.x);
}

// What reaches a point from one point light, which falls off about as the square of distance and is gone at its range.
vec3 pointLight(int index, vec3 point, out vec3 toLight) {
    vec3 offset = pointPlaces[index].xyz - point;
    float squared = dot(offset, offset) + 1e-8;
    float used = min(squared * pointPlaces[index].w, 1.0);
    toLight = offset * inversesqrt(squared);
    return pointColors[index].rgb * ((1.0 - used) * (1.0 - used) / (1.0 + 12.0 * used));
}

// The light that leaves a surface toward the camera.
vec3 shade(vec3 color, float gloss, vec3 point, vec3 normal, float sun) {
    vec3 direct = sunlight * sun * max(dot(normal, towardSun), 0.0);
    vec3 light = direct + indirectLight(normal);
#ifdef POINT_LIGHTS
    int index = 0;
    do {
        vec3 toLight;
        vec3 arriving = pointLight(index, point, toLight);
        light += arriving * max(dot(normal, toLight), 0.0);
    } while (++index < int(pointLights));
#endif
    return color * light + direct * gloss * highlight(normal, towardEye(point));
}

// The pixel that shows such light, through the fog.
vec4 develop(vec3 light, vec3 point) {
    float range = length(point);
#ifndef NO_BODIES
    // The air's own light lies over a moon, whose night side is then the colour of the sky.
    vec3 sky = airlight(lowness(elevation(point / range)));
    light = mix(light, sky + light * (1.0 - sky), step(airReach, range));
#endif
    return encode(mix(light, fogColor, fogShare(range)));
}
