#include <encode.glsl>
#include <decode.glsl>

uniform sampler2D colorTexture;
uniform sampler2D glowTexture;
uniform vec3 gain;    // exposure and white balance
uniform vec4 grading; // saturation, contrast, vignette, bloom

in vec2 onPicture;
out vec4 pixel;

vec3 toneMapped(vec3 light) {
#if defined(NEUTRAL_TONE)
    // Colours below the knee stay as they are. Brighter ones keep their hue, and pale as they near white.
    const float knee = 0.7;
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float shown = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(shown), light * (shown / peak), 1.0 / (1.0 + 0.25 * (peak - shown)));
#elif defined(FILMIC_TONE)
    // An S-curve on each channel that leaves middle grey, 0.18, where it is.
    vec3 raised = light * sqrt(light);
    return raised / (raised + 0.3479);
#elif defined(REINHARD_TONE)
    return light / (1.0 + light);
#else
    return light;
#endif
}

void main() {
    vec3 light = decode(max(texelFetch(colorTexture, ivec2(gl_FragCoord.xy), 0).rgb, 0.0));
#ifdef GLOW_TEXTURE
    light += grading.w * textureLod(glowTexture, onPicture, 0.0).rgb;
#endif
    vec2 offCentre = onPicture - 0.5;
    light *= gain * (1.0 - grading.z * smoothstep(0.08, 0.55, dot(offCentre, offCentre)));
    vec3 color = encode(toneMapped(light)).rgb;
    color = mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, grading.x);
    pixel = vec4(mix(vec3(0.5), color, grading.y), 1.0);
}
