// Where a point falls on what is being drawn: a shadow map, or the picture.
#ifdef CASTING
uniform vec3 cascade; // the centre and half width of the map

vec4 project(vec3 point) {
    vec3 inSun = toSunSpace(point);
    return vec4((inSun.xy - cascade.xy) / cascade.z, inSun.z, 1.0);
}
#else
vec4 project(vec3 point) {
    float depth = dot(point, viewForward);
    vec2 across = vec2(dot(point, viewRight) / dot(viewRight, viewRight), dot(point, viewUp) / dot(viewUp, viewUp));
#ifdef ORTHOGRAPHIC
    return vec4(across, depthOffset - depthScale * depth, 1.0);
#else
    return vec4(across, depthOffset - depthScale * depth, depth);
#endif
}
#endif
