// The inverse of encode, light beyond white included. The polynomial is a least-squares fit to sRGB's power law.
vec3 decode(vec3 encoded) {
    vec3 curve = 0.001168 + encoded * (0.025782 + encoded * (0.574520 + encoded * (0.501057 - 0.102528 * encoded)));
    curve = mix(encoded / 12.92, curve, greaterThan(encoded, vec3(0.04045)));
    return mix(curve, encoded * encoded, greaterThan(encoded, vec3(1.0)));
}
