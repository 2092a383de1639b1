uniform usampler2D colorTexture; // an id buffer
uniform vec4 outline; // its sRGB colour, and its width in pixels

out vec4 pixel;

uint ownerAt(ivec2 place) {
    return texelFetch(colorTexture, clamp(place, ivec2(0), textureSize(colorTexture, 0) - 1), 0).r;
}

// The line lies on the side of the lower id, which is outside a lone shape, and runs between two that overlap.
void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    int reach = int(outline.a);
    uint around = max(max(ownerAt(here + ivec2(reach, 0)), ownerAt(here - ivec2(reach, 0))),
                      max(ownerAt(here + ivec2(0, reach)), ownerAt(here - ivec2(0, reach))));
    if (around <= ownerAt(here)) {
        discard;
    }
    pixel = vec4(outline.rgb, 1.0);
}
