// Linear light to an opaque sRGB pixel.
vec4 encode(vec3 color) {
    color = clamp(color, 0.0, 1.0);
    vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(color * 12.92, curve, greaterThan(color, vec3(0.0031308))), 1.0);
}
