#include <rotate.glsl>

#ifdef BONES
#include <pose.glsl>
#else
// shape.Vertex, or the start of view.Vertex.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
#endif

#ifdef PROPS
// view.Copy, in its node's axes.
layout(location = 2) in vec3 copyPosition;
layout(location = 3) in vec4 copyRotation;
layout(location = 4) in float copyScale;
layout(location = 5) in vec4 copyLook;
uniform vec4 nodeRotation;
uniform uint nodeOwner;

#define instancePosition rotate(nodeRotation, copyPosition)
#define instanceScale vec3(copyScale)
#define instanceColor (copyLook.rgb / 4096.0)
#define instanceDissolve (copyLook.a / 32767.0)
#define instanceOwner nodeOwner

vec3 turn(vec3 local) {
    return rotate(nodeRotation, rotate(normalize(copyRotation), local));
}
#else
// plan.Record.
layout(location = 2) in vec3 instancePosition;
layout(location = 3) in vec4 instanceRotation;
layout(location = 4) in vec3 instanceScale;
layout(location = 5) in vec3 instanceColor;

#define instanceDissolve 0.0
#define instanceOwner uint(instanceColor.r) // in a plan that is Naming

vec3 turn(vec3 local) {
    return rotate(instanceRotation, local);
}
#endif

vec3 placedVertex() {
    return instancePosition + turn(vertexPosition * instanceScale);
}
