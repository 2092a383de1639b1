#include <frame.glsl>
#include <rotate.glsl>
#include <project.glsl>
#include <soil.glsl>

// shape.GroundVertex.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec4 vertexNormal;
layout(location = 2) in vec4 vertexPaint;
layout(location = 3) in vec4 vertexSlots;

// The anchor is a point near the camera. Both are in the node's axes.
uniform vec3 chunkFromAnchor;
uniform vec3 eyeFromAnchor;
uniform vec4 nodeRotation;

out vec3 point;
out vec3 smoothNormal;
out vec4 paint; // linear, times its cover
#ifdef TEXTURE
out vec3 fromAnchor;
out vec3 nodeNormal;
out vec2 corners; // the shares of the triangle's second and third corners
flat out vec3 slots;
#else
out vec3 soil;
#endif

vec3 decode(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

void main() {
    vec3 local = chunkFromAnchor + vertexPosition;
    vec3 normal = vertexNormal.xyz + vec3(0.0, 0.001, 0.0); // never zero
    point = rotate(nodeRotation, local - eyeFromAnchor);
    smoothNormal = rotate(nodeRotation, normal);
    paint = vec4(decode(vertexPaint.rgb / 255.0), 1.0) * (vertexPaint.a / 255.0);
    gl_Position = project(point);

    vec3 corner = vec3(equal(vertexSlots.www, vec3(0.0, 1.0, 2.0)));
#ifdef TEXTURE
    fromAnchor = local;
    nodeNormal = normal;
    corners = corner.yz;
    slots = vertexSlots.xyz;
#else
    soil = soilColors[int(dot(corner, vertexSlots.xyz))].rgb;
#endif
}
