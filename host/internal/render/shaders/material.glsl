// What a custom material shader is given. docs/materials.md describes each field.
struct Vertex {
    vec3 position;
    vec3 local;
    vec3 normal;
    vec2 uv;
    vec4 color;
};

struct Surface {
    vec3 color;
    float alpha;
    vec3 emissive;
    float metallic;
    float roughness;
    float occlusion;
    vec3 normal;
    vec3 position;
    vec3 toCamera;
    vec2 uv;
};

vec3 own_displace(Vertex vertex);
void own_surface(inout Surface surface);
