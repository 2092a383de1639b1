// Mesa's software renderer runs both sides of every branch, and the body of a loop once more than
// it needs to if the test comes first. So optional work here is in loops that test at the bottom.

uniform sampler2DShadow shadowAtlas;

// Two filtered comparisons, a number of texels either side of the centre. Their depth follows
// the surface's own slope, so a wide filter does not find the surface in its own shadow.
float tapPair(vec3 centre, vec2 offset, vec2 slope) {
    vec3 aside = vec3(offset * (0.5 / shadowTexels), dot(offset, slope));
    return textureLod(shadowAtlas, centre + aside, 0.0) + textureLod(shadowAtlas, centre - aside, 0.0);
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

    // Rings of four taps spiral inward over a disc. Most pixels are wholly lit or wholly
    // shaded, and stop after the first.
    const mat2 twist = mat2(0.8253, 0.5646, -0.5646, 0.8253); // the golden section of a quarter turn
    vec2 arm = vec2(0.9239, 0.3827) * filterRadius;
    float sum = 0.0;
    float rings = 0.0;
    do {
        vec2 offset = arm * sqrt(1.0 - (rings + 0.5) / filterRings);
        sum += tapPair(centre, offset, slope) + tapPair(centre, vec2(-offset.y, offset.x), slope);
        arm = twist * arm;
        rings++;
    } while (min(filterRings - rings, min(sum, 4.0 * rings - sum)) > 0.01);
    // The curve hides the faint rim that the first ring misses.
    return smoothstep(0.0, 4.0 * rings, sum);
}

// The share of the sun that reaches a point on a surface.
float sunShare(vec3 point, vec3 normal, float range) {
    vec3 inSun = toSunSpace(point);
    vec3 normalInSun = vec3(dot(normal, sunRight), dot(normal, sunUp), dot(normal, towardSun));

    // The maps are nested, so the number that miss the point is the first that holds it.
    vec4 offCentre = max(abs(inSun.x - cascadeX), abs(inSun.y - cascadeY)) * cascadeScale;
    float cascade = dot(step(blendEnd, offCentre.xyz), vec3(1.0));
    float edge = dot(offCentre.xyz, vec3(equal(vec3(cascade), vec3(0.0, 1.0, 2.0))));
    float share = 1.0 - clamp((edge - blendStart) / (blendEnd - blendStart), 0.0, 1.0);

    float lit = 0.0;
    float remaining = 1.0;
    do {
        lit += share * litInCascade(cascade, inSun, normalInSun);
        remaining -= share;
        share = remaining;
        cascade++;
    } while (remaining > 0.0);

    lit = normalInSun.z > 0.0 ? lit : 0.0;
    float fade = clamp(6.0 * (1.0 - range / shadowReach), 0.0, 1.0);
    return mix(1.0, lit, shadowStrength * fade);
}

// The same from one tap of one map, for a surface that casts no shadow and whose look hides the edge.
float roughSunShare(vec3 point, float range) {
    vec3 inSun = toSunSpace(point);
    vec4 offCentre = max(abs(inSun.x - cascadeX), abs(inSun.y - cascadeY)) * cascadeScale;
    vec4 chosen = vec4(equal(vec4(dot(step(blendStart, offCentre.xyz), vec3(1.0))), vec4(0.0, 1.0, 2.0, 3.0)));
    float scale = dot(chosen, cascadeScale);
    vec2 onMap = (inSun.xy - vec2(dot(chosen, cascadeX), dot(chosen, cascadeY))) * scale;
    vec2 corner = vec2(chosen.y + chosen.w, chosen.z + chosen.w);
    float clearance = 4.0 * shadowDepthRate() / (scale * shadowTexels);
    float lit = textureLod(shadowAtlas, vec3(onMap * 0.25 + 0.25 + corner * 0.5, inSun.z - clearance), 0.0);
    return mix(1.0, lit, shadowStrength * clamp(6.0 * (1.0 - range / shadowReach), 0.0, 1.0));
}
