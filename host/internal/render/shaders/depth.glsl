// A copy of the picture's depth, taken before this pass.
uniform sampler2D sceneDepth;

// How far ahead of the camera this pixel's surface is, in metres. The sky is endlessly far.
float sceneAhead() {
    float depth = texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
#ifdef ORTHOGRAPHIC
    return depth > 0.0 ? (depthOffset - depth) / depthScale : 1e18;
#else
    return depth > 0.0 ? depthOffset / (depth + depthScale) : 1e18;
#endif
}
