#include <encode.glsl>

uniform sampler2D colorTexture;
uniform vec3 swarmLook;

in vec2 corner;
flat in vec4 tint;
flat in vec4 haze;
out vec4 pixel;

void main() {
#ifdef TEXTURE
    vec4 color = tint * texture(colorTexture, corner * vec2(0.5, -0.5) + 0.5);
#else
    float fullness = max(1.0 - dot(corner, corner), 0.0);
    vec4 color = vec4(tint.rgb, tint.a * fullness * fullness);
#endif
    // Premultiplied, so that one blend function both covers and adds.
    pixel = vec4(encode(mix(color.rgb, haze.rgb, haze.a)).rgb, 1.0 - swarmLook.y) * color.a;
}
