// shape.Vertex, then plan.Record.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec3 instancePosition;
layout(location = 3) in vec4 instanceRotation;
layout(location = 4) in vec3 instanceScale;
layout(location = 5) in vec3 instanceColor;

vec3 turn(vec3 local) {
    vec3 twice = 2.0 * cross(instanceRotation.xyz, local);
    return local + instanceRotation.w * twice + cross(instanceRotation.xyz, twice);
}

vec3 placedVertex() {
    return instancePosition + turn(vertexPosition * instanceScale);
}
