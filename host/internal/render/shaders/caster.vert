#include <frame.glsl>
#include <instance.glsl>

uniform vec3 cascade; // the centre and half width of the map being drawn

void main() {
    vec3 point = toSunSpace(placedVertex());
    gl_Position = vec4((point.xy - cascade.xy) / cascade.z, point.z, 1.0);
}
