#include <frame.glsl>
#include <encode.glsl>
#include <rotate.glsl>
#include <air.glsl>
#include <clouds.glsl>

uniform sampler2D cloudNoise;

in vec3 ray;
out vec4 pixel;

// Four numbers from 0 to 1 that depend only on the cell.
vec4 scramble(ivec3 cell) {
    uint bits = uint(cell.x * 7919 + cell.y * 1000003 + cell.z * 179424673);
    bits = (bits ^ (bits >> 15)) * 2654435761u;
    bits = (bits ^ (bits >> 13)) * 2246822519u;
    bits ^= bits >> 16;
    return vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0;
}

// One star in each cell of a lattice that the sphere of the sky passes through.
vec3 starlight(vec3 direction) {
    const float cells = 46.3;
    vec3 cell = floor(direction * cells);
    vec4 chance = scramble(ivec3(cell));
    float away = length(direction * cells - (cell + 0.1 + 0.8 * chance.xyz));
    float spot = max(1.0 - away / clamp(pixelAngle * cells * 1.6, 0.06, 0.25), 0.0);
    return mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.85, 1.0), chance.x) * spot * spot * (0.1 + 2.5 * chance.w * chance.w * chance.w);
}

#ifdef CLOUDS
// The clouds of the body that the camera is on, from below.
vec3 addClouds(vec3 color, vec3 direction, float height) {
    vec3 centre = homeCentre / homeClouds.z;
    float toClosest = dot(centre, direction);
    vec3 place = direction * (toClosest + sqrt(max(1.0 - dot(centre, centre) + toClosest * toClosest, 0.0))) - centre;
    float cover = cloudCover(cloudNoise, rotate(homeRotation, place), homeClouds.xy);
    return mix(color, cloudColor * (1.0 - 0.12 * cover * cover), 0.92 * cover * bodyClouds * smoothstep(0.0, 0.15, height));
}
#else
vec3 addClouds(vec3 color, vec3 direction, float height) {
    vec2 overhead = upright(direction).xz / (abs(height) + 0.16);
    float density = textureLod(cloudNoise, overhead * 0.13, 0.0).r;
    float cover = smoothstep(0.53, 0.7, density) * smoothstep(0.015, 0.22, height) * flatClouds;
    return mix(color, cloudColor * (1.0 - 0.12 * smoothstep(0.62, 0.85, density)), cover * 0.92);
}
#endif

vec3 own_sky(vec3 color, vec3 direction);

void main() {
    vec3 direction = normalize(ray);
    float height = elevation(direction);
    float low = lowness(height);
    float below = smoothstep(0.0, 0.25, -height);
    vec3 color = airlight(low) * (1.0 - below * vec3(0.6, 0.6, 0.58));

    // Through air, the sun and the stars set at the horizon.
    float risen = 1.0 - air * smoothstep(0.0, 0.02, -height);
#ifdef STARS
    color += starlight(direction) * stars * risen;
#endif
    color = addClouds(color, direction, height);
    float fromSun = length(direction - towardSun);
    color += sunHaze(low, fromSun) * (1.0 - below);
    const float sunRadius = 0.02;
    float disc = 1.0 - smoothstep(sunRadius - pixelAngle, sunRadius + pixelAngle, fromSun);
    color += sunlight * risen * sunDisc * (4.0 * disc + 0.0005 / (0.0005 + fromSun * fromSun) * max(1.0 - 2.0 * fromSun, 0.0));

#if defined(CUSTOM)
    color = own_sky(color, direction);
#elif defined(BROKEN)
    color = vec3(1.0, 0.0, 1.0);
#endif
    if (fogRate > 0.0) {
        // Fog lies in a layer, so the sky overhead shows through unless the fog is thick. Water hides it all.
        float layer = 40.0 / (max(fogStart, 0.0) + 1.0 / fogRate);
        color = mix(fogColor, color, smoothstep(0.0, layer, height) * (1.0 - submerged));
    }
    // Less than one step of noise breaks up the bands in a slow gradient.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    pixel = encode(color) + vec4(vec3(dither * 0.9 / 255.0), 0.0);
}
