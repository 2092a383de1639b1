#include <frame.glsl>

uniform sampler2D colorTexture;
uniform sampler2D sceneDepth;
uniform vec3 depthShape; // the camera's depth scale and far; 1 if it is orthographic

in vec2 onPicture;
out vec4 pixel;

#define screenSize vec2(textureSize(colorTexture, 0))

vec3 sceneColor(vec2 uv) {
    return textureLod(colorTexture, vec2(uv.x, 1.0 - uv.y), 0.0).rgb;
}

float sceneDistance(vec2 uv) {
    float depth = texelFetch(sceneDepth, ivec2(clamp(vec2(uv.x, 1.0 - uv.y) * screenSize, vec2(0.0), screenSize - 1.0)), 0).r;
    return depthShape.z > 0.0 ? depthShape.y - depth / depthShape.x : depthShape.x * depthShape.y / (depth + depthShape.x);
}

vec3 own_screen(vec3 color, vec2 uv);

void main() {
    vec2 uv = vec2(onPicture.x, 1.0 - onPicture.y);
#ifdef CUSTOM
    pixel = vec4(own_screen(sceneColor(uv), uv), 1.0);
#else
    // A broken shader leaves the picture in a magenta frame.
    vec2 inset = min(uv, 1.0 - uv) * screenSize;
    pixel = vec4(min(inset.x, inset.y) < 8.0 ? vec3(1.0, 0.0, 1.0) : sceneColor(uv), 1.0);
#endif
}
