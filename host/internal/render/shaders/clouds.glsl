// How much cloud there is over a place on a body, given as a unit vector in the body's axes.
// The shape is the noise's repeats in a radius, and the level at which cloud begins.
float cloudCover(sampler2D noise, vec3 place, vec2 shape) {
    vec3 shares = place * place;
    shares *= shares;
    shares *= shares;
    shares *= inversesqrt(dot(shares, shares));
    place *= shape.x;
    vec3 levels = vec3(texture(noise, place.yz).r, texture(noise, place.zx + 0.37).r, texture(noise, place.xy + 0.71).r);
    return smoothstep(shape.y, shape.y + 0.13, 0.5 + dot(levels - 0.5, shares));
}
