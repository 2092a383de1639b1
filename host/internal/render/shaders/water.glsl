// Vectors are in the water's axes, and offsets are from the hub: the point of the calm surface nearest the camera.
uniform vec4 nodeRotation;
uniform vec3 hubFromEye;
uniform vec3 hubUp;
uniform vec3 lowCorner; // of a pool
uniform vec3 highCorner;
uniform vec3 traits;    // a sea's radius; the visibility; the waves' height, up to 1
uniform vec4 swells[6]; // x, y and z of each swell's vector; its phase, amplitude and wavenumber

vec4 swellAngles(vec3 offset) {
    return swells[0] * offset.x + swells[1] * offset.y + swells[2] * offset.z + swells[3];
}
