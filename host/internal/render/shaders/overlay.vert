layout(location = 0) in vec4 box;
layout(location = 1) in vec4 clip;
layout(location = 2) in vec4 source;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 borderColor;
layout(location = 5) in vec3 shape; // radius, border, fill

uniform vec2 screenSize;

out vec2 quadPlace;
out vec2 quadTexel;
flat out vec2 quadSize;
flat out vec4 quadColor;
flat out vec4 quadBorderColor;
flat out vec3 quadShape;

void main() {
    vec2 corner = mix(box.xy, box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    corner = clamp(corner, clip.xy, clip.zw);
    quadSize = box.zw - box.xy;
    quadPlace = (corner - box.xy) / quadSize;
    quadTexel = mix(source.xy, source.zw, quadPlace);
    quadColor = color;
    quadBorderColor = borderColor;
    quadShape = shape;
    gl_Position = vec4((corner / screenSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
