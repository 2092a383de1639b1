#include <frame.glsl>
#include <rotate.glsl>
#include <project.glsl>
#include <water.glsl>

layout(location = 0) in vec2 knot; // its ring, and its share of a turn

uniform vec3 hubAcross;
uniform vec3 web; // the rings' span and growth, and a cell's side over its distance

out vec3 fromEye;
out vec3 calm; // the offset of the calm surface

void main() {
    vec2 spoke = vec2(cos(6.2831853 * knot.y), sin(6.2831853 * knot.y));
    vec3 up = hubUp;
#ifdef SIDES
    // The rings are the pool's rim, the edge of its floor, and the middle of that.
    vec2 square = spoke / max(abs(spoke.x), abs(spoke.y)) * step(knot.x, 1.5);
    float onTop = step(knot.x, 0.5);
    calm = mix(lowCorner, highCorner, vec3(0.5 + 0.5 * square.x, onTop, 0.5 + 0.5 * square.y));
    vec4 kept = vec4(onTop);
#else
    float radius = web.x * (exp(web.y * knot.x) - 1.0);
    vec3 outward = hubAcross * spoke.x + cross(hubAcross, hubUp) * spoke.y;
    calm = outward * radius;
#ifdef POOL
    gl_ClipDistance[0] = calm.x - lowCorner.x;
    gl_ClipDistance[1] = calm.z - lowCorner.z;
    gl_ClipDistance[2] = highCorner.x - calm.x;
    gl_ClipDistance[3] = highCorner.z - calm.z;
#else
    // The stereographic map needs no small angles and no difference of large numbers.
    float bend = radius / (2.0 * traits.x);
    calm = (calm - hubUp * radius * bend) / (1.0 + bend * bend);
    up += calm / traits.x;
#endif
    // A swell too short for the cells here is left to the shading.
    vec4 kept = 1.0 - smoothstep(1.5, 3.0, swells[5] * (radius + web.x) * web.z);
#endif
    fromEye = hubFromEye + calm + up * dot(swells[4] * kept, sin(swellAngles(calm)));
    gl_Position = project(rotate(nodeRotation, fromEye));
}
