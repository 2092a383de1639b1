#include <frame.glsl>
#include <light.glsl>

uniform sampler2D colorTexture;
uniform sampler2D glowTexture;
uniform vec3 finishGlow;
uniform vec3 finishAlpha; // the cutoff; 1 if alpha is stippled; 1 if it is blended
uniform vec2 finishLight; // 0 if unlit; the gloss

in vec3 point;
in vec3 smoothNormal;
in vec4 albedo;
in vec4 places;
flat in float dissolve;
#ifndef CASTING
out vec4 pixel;
#endif

// A number from 0 to 1 for each pixel, far from its neighbours': the R2 sequence, whose steps are powers of the plastic number.
float grain() {
    return fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
}

void main() {
    vec4 color = albedo;
#ifdef TEXTURE
    color *= texture(colorTexture, places.xy);
#endif
    vec3 glowing = finishGlow;
#ifdef GLOW_TEXTURE
    glowing *= texture(glowTexture, places.zw).rgb;
#endif
#ifdef HOLES
    float chance = grain();
    bool dissolved = dissolve < 0.0 ? chance >= -dissolve : chance < dissolve;
    if (dissolved || color.a < finishAlpha.x + finishAlpha.y * fract(chance * 17.0 + 0.01)) {
        discard;
    }
#endif
#ifndef CASTING
    vec3 normal = normalize(gl_FrontFacing ? smoothNormal : -smoothNormal);
    vec3 light = mix(color.rgb, shade(color.rgb, finishLight.y, point, normal, sunAt(point, normal)), finishLight.x);
    pixel = vec4(develop(light + glowing, point).rgb, mix(1.0, color.a, finishAlpha.z));
#endif
}
