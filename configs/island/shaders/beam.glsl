// A cylinder as a shaft of light, which spreads and fades from its bottom to its top.
uniform float strength = 0.5;
uniform float spread = 2.5;

vec3 displace(Vertex v) {
    return v.normal * spread * (v.local.y + 0.5);
}

void surface(inout Surface s) {
    float facing = abs(dot(s.normal, s.toCamera));
    s.alpha = strength * facing * facing * s.uv.y * s.uv.y * s.uv.y;
}
