#include <frame.glsl>
#include <light.glsl>

in vec3 point;
#ifdef HALF_BOX
flat in vec3 smoothNormal;
#else
in vec3 smoothNormal;
#endif
flat in vec3 albedo;
out vec4 pixel;

#ifdef BEVEL
in vec2 onFace;
flat in vec2 faceHalf;
flat in vec3 faceAcross;

// Rounds and darkens the edges of a face, so that boxes of one colour in a stack read as
// separate boxes. An edge thinner than a pixel is widened and faded, so that it does not flicker.
void bevel(inout vec3 normal, inout vec3 color) {
    float width = min(0.045, 0.12 * min(faceHalf.x, faceHalf.y));
    vec2 inside = max(faceHalf - abs(onFace), 0.0);
    vec2 footprint = fwidth(onFace);
    vec2 blurred = max(vec2(width), footprint * 1.5);
    vec2 rim = max(1.0 - inside / blurred, 0.0) * width / blurred;
    vec2 lean = rim * sign(onFace);
    normal = normalize(normal + faceAcross * lean.x + cross(normal, faceAcross) * lean.y);
    blurred = max(vec2(width * 0.6), footprint * 1.2);
    vec2 seam = max(1.0 - inside / blurred, 0.0) * min(width / blurred, 1.0);
    color *= 1.0 - 0.62 * max(seam.x, seam.y);
}
#endif

#ifdef GRID
in vec3 onMesh;
in vec3 meshNormal;

// How much of the pixel lines cover, for lines of a width that repeat at a spacing, in metres.
float ruling(vec3 footprint, float spacing, float width) {
    vec3 away = abs(fract(onMesh / spacing + 0.5) - 0.5) * spacing;
    vec3 blurred = max(vec3(width), footprint * 1.2);
    vec3 cover = max(1.0 - away / blurred, 0.0) * width / blurred;
    cover *= clamp(2.0 - 4.0 * blurred / spacing, 0.0, 1.0) * step(abs(meshNormal), vec3(0.95));
    return max(cover.x, max(cover.y, cover.z));
}
#endif

void main() {
#ifdef HALF_BOX
    vec3 normal = smoothNormal;
#else
    vec3 normal = normalize(smoothNormal);
#endif
    float sun = sunAt(point, normal);

    vec3 color = albedo;
#ifdef BEVEL
    bevel(normal, color);
#endif
#ifdef GRID
    vec3 footprint = fwidth(onMesh);
    color *= 1.0 - max(0.3 * ruling(footprint, 1.0, 0.02), 0.42 * ruling(footprint, 5.0, 0.045));
#endif

    pixel = develop(shade(color, 1.0, point, normal, sun), point);
}
