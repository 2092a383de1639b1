out vec2 onPicture; // 0, 0 is the bottom left

// One triangle that covers the picture.
void main() {
    onPicture = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(onPicture * 2.0 - 1.0, 0.0, 1.0);
}
