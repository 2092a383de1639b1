#include <frame.glsl>
#include <project.glsl>
#include <light.glsl>
#include <decode.glsl>

// view.Sprite.
layout(location = 0) in vec3 spritePosition;
layout(location = 1) in float spriteSize;
layout(location = 2) in vec4 spriteColor;
layout(location = 3) in float spriteAngle;

uniform vec3 swarmCentre;
uniform vec3 swarmLook; // the brightness; 1 if additive; 1 if lit

out vec2 corner; // from -1 to 1
flat out vec4 tint;
flat out vec4 haze; // the fog's light and its share

// Dust scatters light every way, so it has no side that faces from the sun.
vec3 lightAt(vec3 point) {
    float sun = daylit(point);
#ifdef SHADOWS
    sun *= roughSunShare(point, length(point));
#endif
    vec3 light = ambient + 0.7 * sun * sunlight;
#ifdef POINT_LIGHTS
    for (int index = 0; index < int(pointLights); index++) {
        vec3 toLight;
        light += 0.7 * pointLight(index, point, toLight);
    }
#endif
    return light;
}

void main() {
    vec3 point = swarmCentre + spritePosition;
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float cosine = cos(spriteAngle), sine = sin(spriteAngle);
    vec2 reach = mat2(cosine, sine, -sine, cosine) * corner * (0.5 * spriteSize);
    gl_Position = project(point + normalize(viewRight) * reach.x + normalize(viewUp) * reach.y);

    tint = vec4(decode(spriteColor.rgb) * swarmLook.x * mix(vec3(1.0), lightAt(point), swarmLook.z), spriteColor.a);
    // Fog colours what covers, and only dims what adds light.
    float fog = fogShare(length(point));
    tint.a *= 1.0 - fog * swarmLook.y;
    haze = vec4(fogColor, fog * (1.0 - swarmLook.y));
}
