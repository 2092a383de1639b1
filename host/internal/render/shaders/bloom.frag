#include <decode.glsl>

uniform sampler2D colorTexture;
uniform vec3 spread; // a texel of the source, and the threshold

in vec2 onPicture;
out vec4 pixel;

vec3 tap(float x, float y) {
    vec3 light = textureLod(colorTexture, onPicture + spread.xy * vec2(x, y), 0.0).rgb;
#ifdef THRESHOLD
    light = decode(max(light, 0.0));
    float peak = max(light.r, max(light.g, light.b));
    light *= max(peak - spread.z, 0.0) / max(peak, 1e-4);
#endif
    return light;
}

void main() {
    pixel = vec4(0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)), 1.0);
}
