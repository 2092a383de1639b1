// Linear light to an opaque sRGB pixel. The curve is a least-squares fit to sRGB's power law,
// good to a fraction of an 8-bit step, in square roots, which a CPU takes far faster than powers.
vec4 encode(vec3 color) {
#ifdef BEYOND_WHITE
    // Brighter light is kept as its square root, so that blending is the same with post-processing as without.
    vec3 beyond = sqrt(clamp(color, 1.0, 256.0)) - 1.0;
#else
    const vec3 beyond = vec3(0.0);
#endif
    color = clamp(color, 0.0, 1.0);
    vec3 root = sqrt(color);
    vec3 curve = 0.812293 * root + 0.315368 * sqrt(root) - 0.047216 * color - 0.080445;
    return vec4(mix(color * 12.92, curve, greaterThan(color, vec3(0.0031308))) + beyond, 1.0);
}
