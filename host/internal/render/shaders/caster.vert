#include <frame.glsl>
#include <instance.glsl>
#include <project.glsl>

#ifdef OWNERS
flat out uint owner;
#endif

void main() {
#ifdef OWNERS
    owner = instanceOwner;
#endif
    gl_Position = project(placedVertex());
}
