// Paints level bands on a tower, and narrows it toward its top.
uniform vec3 paint = vec3(0.5, 0.0, 0.0);
uniform float metres = 2.0;
uniform float taper = 0.6;

vec3 displace(Vertex v) {
    return -normalize(vec3(v.local.x, 1e-4, v.local.z)) * taper * (v.local.y + 0.5);
}

void surface(inout Surface s) {
    float wave = sin(s.position.y * 3.14159 / metres);
    s.color = mix(s.color * 0.9, paint, smoothstep(-1.0, 1.0, wave / fwidth(wave)));
}
