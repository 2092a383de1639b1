uniform float strength = 0.5;

void surface(inout Surface s) {
    s.color = s.color * strength;
}
