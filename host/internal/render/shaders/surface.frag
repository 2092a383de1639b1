#include <frame.glsl>
#include <encode.glsl>
#include <shadow.glsl>

in vec3 point;
in vec3 smoothNormal;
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

// A dull highlight, like paint's.
float highlight(vec3 normal, vec3 towardEye) {
    vec3 between = towardSun + towardEye;
    float alignment = max(dot(normal, between), 0.0) * inversesqrt(dot(between, between) + 1e-6);
    const float tightness = 90.0;
    float lobe = alignment / (tightness - (tightness - 1.0) * alignment);
    return 0.3 * lobe * lobe;
}

void main() {
    float range = length(point);
    vec3 normal = normalize(smoothNormal);
#ifdef SHADOWS
    float sun = sunShare(point, normal, range);
#else
    float sun = 1.0;
#endif

    vec3 color = albedo;
#ifdef BEVEL
    bevel(normal, color);
#endif
#ifdef GRID
    vec3 footprint = fwidth(onMesh);
    color *= 1.0 - max(0.3 * ruling(footprint, 1.0, 0.02), 0.42 * ruling(footprint, 5.0, 0.045));
#endif

    vec3 direct = sunlight * sun * max(dot(normal, towardSun), 0.0);
    // Light from the sky above and the ground below, uneven so that shaded faces differ.
    vec3 indirect = ambient * (0.74 + 0.26 * normal.y + 0.13 * normal.z) + bounce * (1.0 - normal.y) * (0.5 + 0.1 * normal.x);
    color = color * (direct + indirect) + direct * highlight(normal, -point / range);
    pixel = encode(mix(color, fogColor, clamp((range - fogStart) * fogRate, 0.0, 1.0)));
}
