// Plates of one size on any box, however it is scaled, with seams between them.
uniform float size = 2.0;
uniform vec3 glow = vec3(0.0);

void surface(inout Surface s) {
    vec3 facing = abs(s.normal);
    vec2 place = (facing.y > 0.5 ? s.position.xz : facing.x > 0.5 ? s.position.zy : s.position.xy) / size;
    vec2 fromSeam = (0.5 - abs(fract(place) - 0.5)) * size;
    // A seam that is thinner than a pixel fades, and so does not shimmer.
    vec2 pixel = fwidth(place) * size;
    vec2 seams = (1.0 - smoothstep(vec2(0.02), 0.021 + pixel, fromSeam)) * min(0.04 / pixel, 1.0);
    float seam = max(seams.x, seams.y);
    float shade = fract(sin(dot(floor(place + 0.001), vec2(12.7, 31.1))) * 437.5);
    s.color *= (0.85 + 0.25 * shade) * (1.0 - 0.6 * seam);
    s.emissive += glow * seam;
}
