// What every program shares for a frame; frameUniforms in uniforms.go mirrors it.
// Positions are in metres from the camera, along the world's axes. Colours are linear.
layout(std140) uniform Frame {
    vec3 towardSun;
    float shadowStrength;
    vec3 sunRight;        // with sunUp, the axes of the shadow maps
    float shadowReach;    // metres; 0 with shadows off
    vec3 sunUp;
    float shadowTexels;   // the side of one map
    vec3 sunlight;
    float filterRings;    // of four taps each, in the shadow filter
    vec3 ambient;
    float filterRadius;   // texels
    vec3 bounce;          // sunlight thrown back up by the ground
    float blendStart;     // where a map starts to give way to the next, as a share of its half width
    vec3 fogColor;
    float fogStart;
    vec3 zenith;
    float fogRate;        // fog gained a metre; 0 with fog off
    vec3 horizon;
    float blendEnd;
    vec3 glow;
    float stars;
    vec3 cloudColor;
    float air;            // 0 in space
    vec3 viewRight;       // from the middle of the picture to its edge, at a depth of 1
    float pixelAngle;     // radians
    vec3 viewUp;
    float depthScale;     // reversed depth is depthOffset / distance ahead - depthScale
    vec3 viewForward;
    float depthOffset;
    vec4 cascadeX;        // each map's centre
    vec4 cascadeY;
    vec4 cascadeScale;    // 1 / half width
};

// Depth in the shadow maps, a metre. The reach on both sides of the camera fits between 0 and 1.
float shadowDepthRate() {
    return 0.45 / shadowReach;
}

// A point as the sun sees it: metres across the maps, and depth.
vec3 toSunSpace(vec3 point) {
    return vec3(dot(point, sunRight), dot(point, sunUp), 0.5 - dot(point, towardSun) * shadowDepthRate());
}
