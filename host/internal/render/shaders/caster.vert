#include <frame.glsl>
#include <instance.glsl>
#include <project.glsl>

void main() {
    gl_Position = project(placedVertex());
}
