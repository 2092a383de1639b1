uniform sampler2DShadow shadowAtlas;

// One filtered comparison, a number of texels from the centre. The depth follows the
// surface's own slope, so a wide filter does not find the surface in its own shadow.
float tap(vec3 centre, vec2 offset, vec2 slope) {
    return textureLod(shadowAtlas, centre + vec3(offset * (0.5 / shadowTexels), dot(offset, slope)), 0.0);
}

// The share of the sun that reaches a point, by one map. The normal is in the sun's axes.
float litInCascade(float cascade, vec3 inSun, vec3 normal) {
    vec4 chosen = vec4(equal(vec4(cascade), vec4(0.0, 1.0, 2.0, 3.0)));
    float scale = dot(chosen, cascadeScale);
    float texel = 2.0 / (scale * shadowTexels);
    float texelDepth = texel * shadowDepthRate();

    // Lifting the point off the surface covers the depth that varies inside one tap.
    inSun += vec3(normal.xy * texel * 1.5, -(normal.z + 0.25) * texelDepth);
    vec2 onMap = (inSun.xy - vec2(dot(chosen, cascadeX), dot(chosen, cascadeY))) * scale;
    vec2 corner = vec2(chosen.y + chosen.w, chosen.z + chosen.w);
    vec3 centre = vec3(onMap * 0.25 + 0.25 + corner * 0.5, inSun.z);
    vec2 slope = normal.xy * texelDepth / max(normal.z, 0.08);

    // Most pixels are wholly lit or wholly shaded, and four taps show it.
    float probe = filterWidth * 0.3;
    float lit = 0.25 * (tap(centre, vec2(-probe, -probe), slope) + tap(centre, vec2(probe, -probe), slope)
        + tap(centre, vec2(-probe, probe), slope) + tap(centre, vec2(probe, probe), slope));
    if (filterTaps > 2.0 && lit > 0.0 && lit < 1.0) {
        vec2 sum = vec2(0.0);
        for (float index = 0.5; index < filterTaps * filterTaps; index++) {
            float row = floor(index / filterTaps);
            vec2 offset = vec2(index - row * filterTaps - 0.5, row) / (filterTaps - 1.0) - 0.5;
            vec2 tent = 0.8 - abs(offset);
            sum += vec2(tap(centre, offset * filterWidth, slope), 1.0) * tent.x * tent.y;
        }
        // The stretch hides the faint rim that the four taps do not reach.
        lit = smoothstep(0.03, 0.97, sum.x / sum.y);
    }
    return lit;
}

// The share of the sun that reaches a point on a surface that faces it.
float sunShare(vec3 point, vec3 normal, float range) {
    vec3 inSun = toSunSpace(point);
    vec3 normalInSun = vec3(dot(normal, sunRight), dot(normal, sunUp), dot(normal, towardSun));

    // The maps are nested, so the number that miss the point is the first that holds it.
    vec4 offCentre = max(abs(inSun.x - cascadeX), abs(inSun.y - cascadeY)) * cascadeScale;
    float cascade = dot(step(blendEnd, offCentre.xyz), vec3(1.0));
    float edge = dot(offCentre.xyz, vec3(equal(vec3(cascade), vec3(0.0, 1.0, 2.0))));
    float next = clamp((edge - blendStart) / (blendEnd - blendStart), 0.0, 1.0);

    float lit = litInCascade(cascade, inSun, normalInSun);
    if (next > 0.0) {
        lit = mix(lit, litInCascade(cascade + 1.0, inSun, normalInSun), next);
    }
    float fade = clamp(6.0 * (1.0 - range / shadowReach), 0.0, 1.0);
    return mix(1.0, lit, shadowStrength * fade);
}
