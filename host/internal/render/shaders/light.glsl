#include <encode.glsl>
#include <shadow.glsl>

// The share of the sun that reaches a point, if the light has shadows.
float sunAt(vec3 point, vec3 normal) {
#ifdef SHADOWS
    return sunShare(point, normal, length(point));
#else
    return 1.0;
#endif
}

// A dull highlight, like paint's.
float highlight(vec3 normal, vec3 towardEye) {
    vec3 between = towardSun + towardEye;
    float alignment = max(dot(normal, between), 0.0) * inversesqrt(dot(between, between) + 1e-6);
    const float tightness = 90.0;
    float lobe = alignment / (tightness - (tightness - 1.0) * alignment);
    return 0.3 * lobe * lobe;
}

// The light that leaves a surface toward the camera.
vec3 shade(vec3 color, float gloss, vec3 point, vec3 normal, float sun) {
    vec3 direct = sunlight * sun * max(dot(normal, towardSun), 0.0);
    // Light from the sky above and the ground below, uneven so that shaded faces differ.
    vec3 indirect = ambient * (0.74 + 0.26 * normal.y + 0.13 * normal.z) + bounce * (1.0 - normal.y) * (0.5 + 0.1 * normal.x);
    return color * (direct + indirect) + direct * gloss * highlight(normal, -point / length(point));
}

// The pixel that shows such light, through the fog.
vec4 develop(vec3 light, vec3 point) {
    return encode(mix(light, fogColor, clamp((length(point) - fogStart) * fogRate, 0.0, 1.0)));
}
