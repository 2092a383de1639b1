#include <frame.glsl>
#include <encode.glsl>

in vec3 point;
flat in vec4 color;
out vec4 pixel;

void main() {
    pixel = vec4(encode(mix(color.rgb, fogColor, submerged * fogShare(length(point)))).rgb, color.a);
}
