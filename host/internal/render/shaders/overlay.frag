in vec2 quadPlace;
in vec2 quadTexel;
flat in vec2 quadSize;
flat in vec4 quadColor;
flat in vec4 quadBorderColor;
flat in vec3 quadShape;

uniform sampler2D quadGlyphs;
uniform sampler2D quadImage; // premultiplied

out vec4 quadPixel;

#ifdef CUSTOM
uniform float time;
uniform vec2 screenSize;
vec4 own_shade(vec4 color, vec2 uv, vec2 size);
#endif

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

void main() {
    vec4 color = premultiplied(quadColor);
    float fill = quadShape.z;
    float glyph = texture(quadGlyphs, quadTexel / vec2(textureSize(quadGlyphs, 0))).r;
    color *= fill == 1.0 ? glyph : 1.0;
#ifdef TEXTURE
    vec4 blended = texture(quadImage, quadTexel / vec2(textureSize(quadImage, 0)));
    color *= fill == 2.0 ? blended : fill == 3.0 ? texelFetch(quadImage, ivec2(quadTexel), 0) : vec4(1.0);
#endif

    // The signed distance in pixels from the rounded outline.
    float radius = min(quadShape.x, 0.5 * min(quadSize.x, quadSize.y));
    vec2 past = (abs(quadPlace - 0.5) - 0.5) * quadSize + radius;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
    float rim = quadShape.y > 0.0 ? clamp(outside + quadShape.y + 0.5, 0.0, 1.0) : 0.0;
    vec4 border = premultiplied(quadBorderColor) * rim;
    color = border + color * (1.0 - border.a);
#if defined(BROKEN)
    color = vec4(1.0, 0.0, 1.0, 1.0);
#elif defined(CUSTOM)
    color = premultiplied(clamp(own_shade(vec4(color.rgb / max(color.a, 1e-6), color.a), quadPlace, quadSize), 0.0, 1.0));
#endif
    quadPixel = color * clamp(0.5 - outside, 0.0, 1.0);
}
