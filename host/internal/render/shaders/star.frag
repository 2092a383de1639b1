#include <frame.glsl>
#include <encode.glsl>

uniform vec3 towardStar;
uniform vec3 starColor;
uniform vec3 starShape; // the disc's angular radius; the halo's, in those; metres to the surface

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    float away = length(direction - towardStar);
    float edge = 2.0 * sin(starShape.x / 2.0);
    float disc = 1.0 - smoothstep(edge - pixelAngle, edge + pixelAngle, away);
    float radii = max(away / edge, 1.0);
    float halo = 0.8 / radii * pow(max(starShape.y - radii, 0.0) / (starShape.y - 1.0), 2.0);
    float cover = max(disc, halo);
    pixel = vec4(encode(starColor * (1.0 + 2.0 * disc)).rgb, 1.0) * cover;
    gl_FragDepth = clamp(depthOffset * length(ray) / max(starShape.z, 1e-6) - depthScale, 0.0, 1.0);
}
