#include <frame.glsl>
#include <instance.glsl>
#include <project.glsl>

// The rest of view.Vertex.
layout(location = 6) in vec4 vertexColor;
layout(location = 7) in vec4 vertexPlaces;

uniform vec4 finishColor;

out vec3 point;
out vec3 smoothNormal;
out vec4 albedo;
out vec4 places; // on the colour's texture, then on the glow's
flat out float dissolve;

void main() {
    point = placedVertex();
    smoothNormal = turn(normalize(vertexNormal / instanceScale));
    albedo = finishColor * vertexColor * vec4(instanceColor, 1.0);
    places = vertexPlaces;
    dissolve = instanceDissolve;
    gl_Position = project(point);
}
