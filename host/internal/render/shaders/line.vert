#include <frame.glsl>
#include <project.glsl>

// plan.LineEnd.
layout(location = 0) in vec3 endPosition;
layout(location = 1) in vec4 endColor;

out vec3 point;
flat out vec4 color;

void main() {
    point = endPosition;
    color = endColor;
    gl_Position = project(point);
    // A line shows beyond the far plane, and wins against a surface that it lies on.
#ifdef ORTHOGRAPHIC
    gl_Position.z = max(gl_Position.z, 0.0) + 0.01 * depthScale;
#else
    gl_Position.z = max(gl_Position.z, 0.0) * 1.001;
#endif
}
