#include <frame.glsl>
#include <instance.glsl>
#include <project.glsl>
#include <material.glsl>

// The rest of view.Vertex.
layout(location = 6) in vec4 vertexColor;
layout(location = 7) in vec4 vertexPlaces;

uniform vec4 finishColor;
uniform vec4 finishTiling; // scale and offset

out vec3 point;
out vec3 smoothNormal;
out vec4 albedo;
out vec4 places; // the first and the second on textures
flat out float dissolve;
#ifdef OWNERS
flat out uint owner;
#endif

void main() {
#ifdef BONES
    strikePose();
#endif
    point = placedVertex();
    smoothNormal = turn(normalize(vertexNormal / instanceScale));
    albedo = finishColor * vertexColor;
#ifndef OWNERS
    albedo.rgb *= instanceColor;
#endif
    places = vec4(vertexPlaces.xy * finishTiling.xy + finishTiling.zw, vertexPlaces.zw);
#ifdef CUSTOM
    point += own_displace(Vertex(point + cameraPosition, vertexPosition, normalize(smoothNormal), places.xy, albedo));
#endif
    dissolve = instanceDissolve;
#ifdef OWNERS
    owner = instanceOwner;
#endif
    gl_Position = project(point);
}

// A custom shader is one file, so what only pixels can do must at least compile here.
#define discard
#define dFdx(value) (0.0 * (value))
#define dFdy(value) (0.0 * (value))
#define fwidth(value) (0.0 * (value))
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true
