#include <frame.glsl>
#include <encode.glsl>
#include <rotate.glsl>
#include <depth.glsl>
#include <clouds.glsl>

// Lengths are in radii of the top of the air.
uniform vec3 centre;
uniform vec3 radii;   // the ground's and the clouds'; metres in the unit
uniform vec3 towardStar;
uniform vec3 airColor;
uniform vec3 amounts; // the density, and how much of the result is drawn
uniform vec3 cloudShape;
uniform vec4 nodeRotation; // from the world's axes to the body's
uniform sampler2D cloudNoise;

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    // Distances along the ray run from where it passes the centre closest, which keeps them small.
    float toClosest = dot(centre, direction);
    vec3 closest = direction * toClosest - centre;
    float miss = dot(closest, closest);
    float halfChord = sqrt(max(1.0 - miss, 0.0));
    float enter = max(-halfChord, -toClosest);
    float scene = sceneAhead() * length(ray) / radii.z - toClosest;
    float ground = radii.x * radii.x - miss;
    float leave = min(scene, ground > 0.0 && toClosest > 0.0 ? -sqrt(ground) : halfChord);
    float path = max(leave - enter, 0.0);

    // Four samples of air that thins with the square of its height, each lit by its own hour of day.
    vec4 along = enter + path * vec4(0.125, 0.375, 0.625, 0.875);
    vec4 reach = sqrt(miss + along * along);
    vec4 thickness = clamp((1.0 - reach) / (1.0 - radii.x), 0.0, 1.0);
    thickness *= thickness;
    vec4 sunHeight = (dot(closest, towardStar) + along * dot(direction, towardStar)) / reach;
    float sum = dot(thickness, vec4(0.25)) + 1e-9;
    float day = dot(thickness * smoothstep(-0.3, 0.25, sunHeight), vec4(0.25)) / sum;
    // The path is counted against the longest that there is, so that thin air has as bright a rim as deep air.
    float hidden = 1.0 - exp(-2.6 * amounts.x * sum * path * inversesqrt(1.0 - radii.x * radii.x));
    vec3 haze = mix(airColor, vec3(0.8, 0.88, 1.0), 0.5 * hidden * hidden * hidden);
    haze = mix(haze, vec3(0.9, 0.35, 0.12), 1.6 * day * (1.0 - day) * hidden);
    vec3 daylight = min(sunlight, 1.0);
    vec4 result = vec4(encode(haze * daylight * day).rgb, 1.0) * hidden;
    // Sunlit air outshines the stars long before it would hide them.
    result.a = sceneAhead() > 1e17 ? max(hidden, min(5.0 * hidden * day, 1.0) * max(1.0 - 8.0 * air, 0.0)) : hidden;

#ifdef CLOUDS
    float inside = sqrt(max(radii.y * radii.y - miss, 0.0));
    vec3 place = normalize(closest - direction * inside);
    float cover = cloudCover(cloudNoise, rotate(nodeRotation, place), cloudShape.xy);
    cover *= smoothstep(0.0, 0.3, inside / radii.y) * step(-inside, scene) * smoothstep(0.0, 0.2 * (1.0 - radii.x), toClosest - inside);
    vec3 cloud = daylight * smoothstep(-0.2, 0.7, dot(place, towardStar)) * 0.95 + 0.1 * ambient;
    result = mix(result, encode(cloud), 0.9 * cover);
#endif
    pixel = result * amounts.y;
}
