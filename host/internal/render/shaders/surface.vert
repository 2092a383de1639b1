#include <instance.glsl>

uniform mat4 viewProjection;

out vec3 point;
out vec3 smoothNormal;
flat out vec3 albedo;
#ifdef BEVEL
out vec2 onFace;          // metres from the middle of the face
flat out vec2 faceHalf;
flat out vec3 faceAcross; // the direction of onFace.x
#endif
#ifdef GRID
out vec3 onMesh;          // metres from the middle of the mesh
out vec3 meshNormal;
#endif

void main() {
    point = placedVertex();
    smoothNormal = turn(normalize(vertexNormal / instanceScale));
    albedo = instanceColor;
    gl_Position = viewProjection * vec4(point, 1.0);
#ifdef BEVEL
    vec3 across = vertexNormal.yzx;
    vec3 local = vertexPosition * instanceScale;
    onFace = vec2(dot(local, across), dot(local, cross(vertexNormal, across)));
    faceHalf = abs(onFace);
    faceAcross = turn(across);
#endif
#ifdef GRID
    onMesh = vertexPosition * instanceScale;
    meshNormal = vertexNormal;
#endif
}
