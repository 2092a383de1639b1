#include <frame.glsl>
#include <light.glsl>
#include <soil.glsl>

in vec3 point;
in vec3 smoothNormal;
in vec4 paint;

#ifdef TEXTURE
uniform sampler2DArray colorTexture;
in vec3 fromAnchor;
in vec3 nodeNormal;
in vec2 corners;
flat in vec3 slots;

// A slot's colour, with its texture projected along each axis by the given shares. On a wall the image is upright.
vec3 projected(int slot, vec3 axes) {
    vec4 color = soilColors[slot];
    vec3 place = soilMappings[slot].xyz + fromAnchor * soilMappings[slot].w;
    vec3 texel = axes.x * texture(colorTexture, vec3(-place.zy, color.a)).rgb
               + axes.y * texture(colorTexture, vec3(place.xz, color.a)).rgb
               + axes.z * texture(colorTexture, vec3(place.x, -place.y, color.a)).rgb;
    return color.rgb * (color.a < 0.0 ? vec3(1.0) : texel);
}

// The loop runs as often for every pixel of a triangle, so textures have their derivatives in it.
vec3 blendedSoil() {
    vec3 axes = normalize(nodeNormal);
    axes *= axes;
    axes *= axes;
    axes /= axes.x + axes.y + axes.z;

    vec3 shares = max(vec3(1.0 - corners.x - corners.y, corners), 0.0);
    shares /= shares.x + shares.y + shares.z;
    vec3 left = vec3(1.0);
    vec3 sum = vec3(0.0);
    do {
        float slot = left.x > 0.0 ? slots.x : left.y > 0.0 ? slots.y : slots.z;
        vec3 alike = vec3(equal(slots, vec3(slot)));
        sum += dot(alike, shares) * projected(int(slot), axes);
        left -= alike;
    } while (left.y + left.z > 0.0);
    return sum;
}
#else
in vec3 soil;

vec3 blendedSoil() {
    return soil;
}
#endif

#ifdef CASTING
void main() {
}
#elif defined(OWNERS)
#include <owner.glsl>
#else
out vec4 pixel;

void main() {
    vec3 normal = normalize(smoothNormal);
    vec3 color = blendedSoil() * (1.0 - paint.a) + paint.rgb;
    pixel = develop(shade(color, 0.0, point, normal, sunAt(point, normal)), point);
}
#endif
