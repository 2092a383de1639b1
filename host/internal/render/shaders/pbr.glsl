// What a surface sends toward the eye of light from one direction, as a share of what white chalk facing that light would.
// The highlight is GGX with Smith's shadowing and Schlick's Fresnel term.
vec3 reflected(vec3 diffuse, vec3 mirror, float spread, vec3 normal, vec3 eye, vec3 toLight) {
    vec3 between = normalize(toLight + eye + 1e-6);
    float lit = max(dot(normal, toLight), 0.0);
    float seen = max(dot(normal, eye), 1e-3);
    float aligned = max(dot(normal, between), 0.0);
    float lobe = spread / (1.0 - aligned * aligned * (1.0 - spread * spread));
    float unshadowed = 0.5 / mix(2.0 * lit * seen, lit + seen, spread);
    float grazing = 1.0 - max(dot(eye, between), 0.0);
    grazing *= grazing * grazing * grazing * grazing;
    return lit * (diffuse + mix(mirror, min(50.0 * mirror, 1.0), grazing) * lobe * lobe * unshadowed);
}

// The sky and the ground, as a surface of some roughness mirrors them.
vec3 surroundings(vec3 direction, float roughness) {
    float height = elevation(direction);
    float low = lowness(height);
    vec3 sky = airlight(low) + sunHaze(low, length(direction - towardSun));
    vec3 sharp = mix(0.5 * ambient + 0.6 * bounce, max(sky, ambient), smoothstep(-0.02 - roughness, 0.02 + roughness, height));
    return mix(sharp, indirectLight(direction), roughness * roughness);
}

// shade, for a surface of the metallic-roughness model.
vec3 shadeMetallic(vec3 color, float metallic, float roughness, float occlusion, vec3 point, vec3 normal, float sun) {
    vec3 eye = towardEye(point);
    float spread = max(roughness * roughness, 0.004);
    // A wholly rough surface that is no metal has no highlight, so it matches one drawn by shade.
    vec3 mirror = mix(vec3(0.04 * min(5.0 - 5.0 * roughness, 1.0)), color, metallic);
    // GGX loses the light that bounces more than once in rough metal, which leaves as if diffused.
    float rebounds = 0.68 * spread * metallic;
    vec3 diffuse = color * (1.0 - metallic + rebounds);
    float grazing = 1.0 - max(dot(normal, eye), 0.0);
    grazing *= grazing * grazing * grazing * grazing;
    vec3 fresnel = mix(mirror, max(vec3(1.0 - roughness), mirror), grazing) * (1.0 - rebounds);
    vec3 light = occlusion * (diffuse * indirectLight(normal) + fresnel * surroundings(reflect(-eye, normal), roughness));
    light += sunlight * sun * reflected(diffuse, mirror, spread, normal, eye, towardSun);
#ifdef POINT_LIGHTS
    int index = 0;
    do {
        vec3 toLight;
        vec3 arriving = pointLight(index, point, toLight);
        light += arriving * reflected(diffuse, mirror, spread, normal, eye, toLight);
    } while (++index < int(pointLights));
#endif
    return light;
}
