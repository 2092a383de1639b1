#ifdef OWNERS
#include <owner.glsl>
#else
#include <frame.glsl>
#include <light.glsl>
#include <rotate.glsl>
#include <depth.glsl>
#include <water.glsl>

uniform sampler2D ripples;
uniform vec3 rippleAcross; // repeats a metre
uniform vec3 rippleAlong;
uniform vec3 ripplePhase;  // the hub's place on the texture, and the drift
uniform vec3 tint;

in vec3 fromEye;
in vec3 calm;
// The picture becomes pixel + through × what it was, so each colour has its own transparency.
layout(location = 0, index = 0) out vec4 pixel;
layout(location = 0, index = 1) out vec4 through;

// Two slopes and a height, about 0.
vec3 rippling() {
    vec2 place = ripplePhase.xy + vec2(dot(calm, rippleAcross), dot(calm, rippleAlong));
    vec3 fine = texture(ripples, place.yx * 3.0 - ripplePhase.z * vec2(3.0, 2.0)).grb;
    return texture(ripples, place + ripplePhase.z).rgb + fine - 1.0;
}

// The normal of the swells, each of which fades as it shrinks to a few pixels, and of the ripples.
vec3 wavyNormal(vec3 up, vec2 ripple) {
    vec4 angles = swellAngles(calm);
    vec4 slopes = swells[4] * cos(angles) * clamp(1.2 - 0.8 * fwidth(angles), 0.0, 1.0);
    vec3 gradient = vec3(dot(slopes, swells[0]), dot(slopes, swells[1]), dot(slopes, swells[2]));
    gradient += (rippleAcross * ripple.x + rippleAlong * ripple.y) * (0.12 + 0.25 * traits.z) / length(rippleAcross);
    return normalize(up - gradient + up * dot(gradient, up));
}

// How far a ray from this point goes before it leaves the water.
float chord(vec3 heading, vec3 up) {
#ifdef POOL
    vec3 exits = abs(mix(lowCorner, highCorner, step(0.0, heading)) - calm) / max(abs(heading), 1e-6);
    return min(exits.x, min(exits.y, exits.z));
#else
    return 2.0 * traits.x * max(-dot(heading, up), 0.05);
#endif
}

vec3 skyAlong(vec3 direction) {
    float low = lowness(elevation(direction));
    return airlight(low) + sunHaze(low, length(direction - towardSun));
}

void main() {
    float range = length(fromEye);
    vec3 heading = fromEye / range;
    vec3 ripple = rippling();
#if defined(SIDES)
    vec3 up = normalize(cross(dFdx(calm), dFdy(calm)));
#elif defined(POOL)
    vec3 up = hubUp;
#else
    vec3 up = normalize(hubUp + calm / traits.x);
#endif
#if defined(SIDES) || defined(ICE)
    vec3 normal = gl_FrontFacing ? up : -up;
#else
    vec3 normal = wavyNormal(up, ripple.xy);
#endif
    vec3 direction = rotate(nodeRotation, heading);
    vec3 point = direction * range;
    vec3 level = rotate(nodeRotation, up);
    normal = rotate(nodeRotation, normal);
#ifdef ORTHOGRAPHIC
    direction = viewForward;
    heading = rotate(vec4(-nodeRotation.xyz, nodeRotation.w), direction);
#endif
    float facing = min(abs(dot(normal, direction)), 1.0);

#ifdef UNDERSIDE
    // The sky shows through a window overhead. Outside it, the surface mirrors the deep.
    float window = smoothstep(0.45, 0.75, facing);
    vec3 bent = normalize(direction - normal * 0.3);
    vec3 sky = skyAlong(bent) + sunlight * pow(max(dot(bent, towardSun), 0.0), 60.0);
    vec3 color = mix(fogColor * (1.0 + 3.5 * facing + ripple.z), mix(sky, fogColor * 3.0, 0.35), window);
    vec3 clear = vec3(0.25 * window);
#else
    float day = daylit(point);
    float sun = day;
#ifdef SHADOWS
    sun *= roughSunShare(point, range);
#endif
    float sunHeight = dot(level, towardSun);
    vec3 lighting = ambient + sunlight * (0.6 * day + 0.4 * sun) * sqrt(max(sunHeight, 0.0));
    // At a pixel that is partly covered, the depth may be that of the nearer thing.
    float behind = abs(sceneAhead() - dot(point, viewForward)) / dot(direction, viewForward);
    float path = min(behind, chord(heading, up));
    float deep = path * abs(dot(heading, up));
#ifdef ICE
    float frost = clamp(0.55 + 0.5 * ripple.z + 0.35 * (1.0 - smoothstep(0.0, 0.03, abs(ripple.x))), 0.0, 1.0);
    vec3 color = shade(mix(tint, vec3(0.72, 0.84, 0.9), frost), 0.0, point, normal, sun);
    vec3 clear = vec3(0.3 * (1.0 - frost) * exp(-path));
#else
    // Light goes down and comes back, and loses first the colours that the tint lacks.
    vec3 lacking = 1.0 - tint / max(max(tint.r, tint.g), max(tint.b, 1e-4));
    vec3 clear = 0.92 * exp(-(path + deep) * (1.0 + 4.0 * lacking * lacking) * 3.0 / traits.y);
    vec3 color = tint * lighting * (1.0 + 1.5 * (dot(normal, towardSun) - sunHeight) + 1.5 * clear.g);
#endif
    float grazing = 1.0 - facing;
    float mirror = 0.03 + 0.7 * grazing * grazing * grazing * grazing * grazing;
    vec3 bounced = reflect(direction, normal);
    // Far off, the waves within a pixel spread the sun's image.
    float spread = 0.0015 + 0.03 * smoothstep(0.0, 3.0, range * pixelAngle);
    float lobe = spread / (spread + 1.0 - min(dot(bounced, towardSun), 1.0));
    float glint = min(lobe * lobe * lobe * (0.5 + 0.002 / spread), 1.0) * sun * smoothstep(0.0, 0.05, sunHeight);
    float foam = 0.0;
#if !defined(ICE) && !defined(SIDES)
    foam = 0.7 * min(4.0 * traits.z, 1.0) * smoothstep(0.0, 0.35, 0.4 + 0.7 * ripple.z - deep * 2.2) * (1.0 - smoothstep(0.5, 1.0, deep));
#endif
    // Each layer covers a share of those under it.
    vec3 light = color * (1.0 - clear);
    light = mix(mix(mix(light, skyAlong(bounced), mirror), 0.85 * lighting, foam), 1.3 * sunlight, glint * min(sunlight.g, 1.0));
    clear *= (1.0 - mirror) * (1.0 - foam) * (1.0 - glint * min(sunlight.g, 1.0));
    color = light / (1.0 - clear);
#ifndef ICE
    clear = mix(vec3(1.0), clear, smoothstep(0.0, 0.06, behind));
#endif
#endif
    pixel = vec4(develop(color, point).rgb * (1.0 - clear), 0.0);
    through = vec4(clear, 1.0);
}
#endif
