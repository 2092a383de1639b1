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
    vec3 skyRight;        // with skyUp, the local level and the local up
    float horizonDip;     // the sine of the horizon's angle below the level
    vec3 skyUp;
    float submerged;      // 1 under water, whose fog is then the frame's
    vec3 homeCentre;      // of the nearest celestial body
    float occluderRadius;
    vec3 homeClouds;      // their shape, as in clouds.glsl, and their radius
    float bodyClouds;     // how much those show in the sky
    vec4 homeRotation;    // from the world's axes to the body's
    float airReach;       // metres beyond which a thing lies behind the sky
    float flatClouds;     // how much the Light's own clouds show
    float sunDisc;        // 0 when a star is the sun, and has its own disc
    float pointLights;    // how many shine
    vec4 cascadeX;        // each map's centre
    vec4 cascadeY;
    vec4 cascadeScale;    // 1 / half width
    vec3 cameraPosition;  // in the world
    float time;           // seconds of the game
    vec4 pointPlaces[16]; // each light's position, and 1 / range²
    vec4 pointColors[16];
};

// The direction from a point to the camera.
vec3 towardEye(vec3 point) {
#ifdef ORTHOGRAPHIC
    return -viewForward;
#else
    return -point / length(point);
#endif
}

// How much fog hides at a distance.
float fogShare(float range) {
    return clamp((range - fogStart) * fogRate, 0.0, 1.0);
}

// Depth in the shadow maps, a metre. The reach on both sides of the camera fits between 0 and 1.
float shadowDepthRate() {
    return 0.45 / shadowReach;
}

// A point as the sun sees it: metres across the maps, and depth.
vec3 toSunSpace(vec3 point) {
    return vec3(dot(point, sunRight), dot(point, sunUp), 0.5 - dot(point, towardSun) * shadowDepthRate());
}
