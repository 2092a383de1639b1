#include <frame.glsl>
#include <light.glsl>
#include <pbr.glsl>
#include <material.glsl>

uniform sampler2D colorTexture;
uniform sampler2D glowTexture;
uniform sampler2D metalTexture;
uniform sampler2D normalTexture;
uniform sampler2D occlusionTexture;
uniform vec3 finishGlow;
uniform vec3 finishAlpha; // the cutoff; 1 if alpha is stippled; 1 if it is blended
uniform vec3 finishLight; // 0 if unlit; the roughness; how metallic
uniform vec4 finishSecond; // 1 if the glow, metal, normal or occlusion texture is read at the second place
uniform vec2 finishMaps; // the scale of normals; the strength of occlusion

in vec3 point;
in vec3 smoothNormal;
in vec4 albedo;
in vec4 places;
flat in float dissolve;
#ifdef OWNERS
flat in uint owner;
out uint pixel;
#elif !defined(CASTING)
out vec4 pixel;
#endif

// A number from 0 to 1 for each pixel, far from its neighbours': the R2 sequence, whose steps are powers of the plastic number.
float grain() {
    return fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
}

vec2 placeOf(float second) {
    return mix(places.xy, places.zw, second);
}

// The normal map's axes come from how the texture lies across the pixel, so a mesh needs no tangents.
vec3 mappedNormal(vec3 normal) {
    vec2 place = placeOf(finishSecond.z);
    vec3 lean = texture(normalTexture, place).rgb * 2.0 - 1.0;
    vec2 alongX = dFdx(place), alongY = dFdy(place);
    vec3 pointX = dFdx(point), pointY = dFdy(point);
    float turned = sign(alongX.x * alongY.y - alongX.y * alongY.x);
    vec3 right = (pointX * alongY.y - pointY * alongX.y) * turned;
    vec3 up = (pointX * alongY.x - pointY * alongX.x) * turned;
    right -= normal * dot(right, normal);
    up -= normal * dot(up, normal);
    vec3 aside = lean.x * right * inversesqrt(dot(right, right) + 1e-36) + lean.y * up * inversesqrt(dot(up, up) + 1e-36);
    return normalize(normal * max(lean.z, 0.01) + aside * (gl_FrontFacing ? finishMaps.x : -finishMaps.x));
}

Surface readSurface(vec3 normal) {
    vec4 color = albedo;
#ifdef TEXTURE
    color *= texture(colorTexture, places.xy);
#endif
    Surface surface = Surface(color.rgb, color.a, finishGlow, finishLight.z, finishLight.y, 1.0, normal, point + cameraPosition, towardEye(point), places.xy);
#ifdef GLOW_TEXTURE
    surface.emissive *= texture(glowTexture, placeOf(finishSecond.x)).rgb;
#endif
#ifdef METAL_TEXTURE
    vec3 metal = texture(metalTexture, placeOf(finishSecond.y)).rgb;
    surface.roughness *= metal.g;
    surface.metallic *= metal.b;
#endif
#ifdef NORMAL_TEXTURE
    surface.normal = mappedNormal(normal);
#endif
#ifdef OCCLUSION_TEXTURE
    surface.occlusion = mix(1.0, texture(occlusionTexture, placeOf(finishSecond.w)).r, finishMaps.y);
#endif
#ifdef CUSTOM
    own_surface(surface);
    surface.normal = normalize(surface.normal);
    surface.alpha = clamp(surface.alpha, 0.0, 1.0);
    surface.metallic = clamp(surface.metallic, 0.0, 1.0);
    surface.roughness = clamp(surface.roughness, 0.0, 1.0);
#endif
    return surface;
}

void main() {
    vec3 normal = normalize(gl_FrontFacing ? smoothNormal : -smoothNormal);
    Surface surface = readSurface(normal);
#ifdef HOLES
    float chance = grain();
    bool dissolved = dissolve < 0.0 ? chance >= -dissolve : chance < dissolve;
    if (dissolved || surface.alpha < finishAlpha.x + finishAlpha.y * fract(chance * 17.0 + 0.01)) {
        discard;
    }
#endif
#ifdef OWNERS
    pixel = owner;
#elif !defined(CASTING)
    float sun = sunAt(point, normal);
#ifdef GLOSS
    vec3 light = shadeMetallic(surface.color, surface.metallic, surface.roughness, surface.occlusion, point, surface.normal, sun);
#else
    vec3 light = mix(surface.color, shade(surface.color, 0.0, point, surface.normal, sun), finishLight.x);
#endif
    pixel = vec4(develop(light + surface.emissive, point).rgb, mix(1.0, surface.alpha, finishAlpha.z));
#endif
}
