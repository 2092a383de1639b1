#include <frame.glsl>

out vec3 ray;

// One triangle that covers the picture, at the far plane.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    vec3 aside = viewRight * corner.x + viewUp * corner.y;
#ifdef ORTHOGRAPHIC
    aside *= 0.5 / length(viewUp); // Parallel rays would all see one colour.
#endif
    ray = viewForward + aside;
    gl_Position = vec4(corner, 0.0, 1.0);
}
