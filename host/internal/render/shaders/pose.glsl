// Linear blend skinning, after morph targets. Call strikePose before reading vertexPosition or vertexNormal.
layout(location = 0) in vec3 restPosition;
layout(location = 1) in vec3 restNormal;
layout(location = 8) in float instancePose;
// view.Binding.
layout(location = 9) in vec4 vertexBones;
layout(location = 10) in vec4 vertexWeights;

uniform samplerBuffer poseRows; // plan.Poses
#ifdef MORPHS
uniform samplerBuffer shiftRows; // view.Shift
uniform ivec3 morphTargets; // how many; the vertices of each; the first one's place among the pose's weights
#endif

vec3 vertexPosition;
vec3 vertexNormal;

void strikePose() {
    int pose = int(instancePose);
    vec3 position = restPosition, normal = restNormal;
#ifdef MORPHS
    for (int target = 0; target < morphTargets.x; target++) {
        float weight = texelFetch(poseRows, pose - 1 - morphTargets.z - target).x;
        if (weight != 0.0) {
            int shift = 2 * (target * morphTargets.y + gl_VertexID);
            position += weight * texelFetch(shiftRows, shift).xyz;
            normal += weight * texelFetch(shiftRows, shift + 1).xyz;
        }
    }
#endif
    ivec4 bones = pose + 3 * (ivec4(vertexBones) & 0xffff); // They arrive signed.
    vec4 x = vec4(0.0), y = x, z = x;
    for (int slot = 0; slot < 4; slot++) {
        x += vertexWeights[slot] * texelFetch(poseRows, bones[slot]);
        y += vertexWeights[slot] * texelFetch(poseRows, bones[slot] + 1);
        z += vertexWeights[slot] * texelFetch(poseRows, bones[slot] + 2);
    }
    vertexPosition = vec4(position, 1.0) * mat3x4(x, y, z);
    // The cofactors are the inverse transpose times the determinant, whose sign a mirrored bone must not keep.
    mat3 cofactors = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    normal = normal * cofactors * (dot(x.xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
    vertexNormal = dot(normal, normal) > 1e-36 ? normalize(normal) : restNormal;
}
