#include <frame.glsl>
#include <instance.glsl>

uniform mat4 viewProjection;

out vec3 point;
#ifdef HALF_BOX
flat out vec3 smoothNormal;
#else
out vec3 smoothNormal;
#endif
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
    vec3 position = vertexPosition, normal = vertexNormal;
#ifdef HALF_BOX
    // A face that is on the far side takes half a turn, which keeps its winding, to become the one opposite.
    smoothNormal = turn(normal);
    if (dot(smoothNormal, towardEye(instancePosition)) < 0.0) {
        position *= 2.0 * normal.zxy - 1.0;
        normal = -normal;
        smoothNormal = -smoothNormal;
    }
#else
    smoothNormal = turn(normalize(normal / instanceScale));
#endif
    point = instancePosition + turn(position * instanceScale);
    albedo = instanceColor;
    gl_Position = viewProjection * vec4(point, 1.0);
#ifdef BEVEL
    vec3 across = normal.yzx;
    vec3 local = position * instanceScale;
    onFace = vec2(dot(local, across), dot(local, cross(normal, across)));
    faceHalf = abs(onFace);
    faceAcross = turn(across);
#endif
#ifdef GRID
    onMesh = position * instanceScale;
    meshNormal = normal;
#endif
}
