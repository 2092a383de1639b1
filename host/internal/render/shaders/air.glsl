// A direction in the sky's axes, where +Y is the local up.
vec3 upright(vec3 direction) {
#ifdef NO_BODIES
    return direction;
#else
    return vec3(dot(direction, skyRight), dot(direction, skyUp), dot(direction, cross(skyRight, skyUp)));
#endif
}

// About the sine of a direction's angle over the horizon, which lies below the level on a small planet.
float elevation(vec3 direction) {
    return (dot(direction, skyUp) + horizonDip) / (1.0 + horizonDip);
}

// 1 at the horizon and below it, and soon near 0 above.
float lowness(float height) {
    float low = 1.0 - max(height, 0.0);
    low *= low;
    return low * low;
}

// The light of the clear sky.
vec3 airlight(float low) {
    return mix(zenith, horizon, low * (0.55 + 0.45 * low * low));
}

// The haze about the sun.
vec3 sunHaze(float low, float fromSun) {
    return glow * (0.55 * low + 0.3) / (1.0 + 14.0 * fromSun * fromSun);
}
