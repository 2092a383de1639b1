// For each slot of a palette; soilUniforms in ground.go mirrors them.
uniform vec4 soilColors[33];   // linear, and the texture's layer or -1
uniform vec4 soilMappings[33]; // the anchor's place on the texture along each axis, and repeats a metre
