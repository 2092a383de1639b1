package view

// ShaderKind is what a custom shader draws.
type ShaderKind uint8

// The kinds of shader.
const (
	MaterialShader ShaderKind = iota
	SkyShader
	ScreenShader
	UIShader
)

func (k ShaderKind) String() string {
	return [...]string{"material", "sky", "screen", "UI"}[k]
}

const (
	// SymbolPrefix starts every global name in a [Shader]'s Source, so that none meets one of the engine's.
	SymbolPrefix = "own_"
	// MaxShaderTextures is how many samplers a custom shader may declare.
	MaxShaderTextures = 8
)

// Shader is a project's GLSL. The renderer knows it by address, so it must not change.
type Shader struct {
	Path string
	Kind ShaderKind
	// Source is empty if the file did not load. Such a shader draws a placeholder.
	Source string
	// Colors and Displaces say which of its two functions a material shader defines.
	Colors, Displaces bool
	Uniforms          []Uniform
	// Failed, if set, is told once that the driver refused the source. The line is 0 if the driver named none.
	Failed func(line int, message string)
}

// Uniform is a parameter that a shader declares.
type Uniform struct {
	// Name is as written, and Symbol as it is in the source that is compiled.
	Name, Symbol string
	Type         UniformType
}

// UniformType is a GLSL type that a parameter can have. That of a float or a vector is its length.
type UniformType uint8

// The types of parameters.
const (
	UniformInteger UniformType = iota // int and bool
	UniformFloat
	UniformVec2
	UniformVec3
	UniformVec4
	UniformTexture
)

// Shading is a shader with values for its parameters. The zero value is no shader.
type Shading struct {
	Shader *Shader
	// Params is empty, or runs beside the shader's Uniforms.
	Params []Param
}

// Param is the value of one uniform. Unless it is Given, the shader's own initial value holds.
type Param struct {
	Given   bool
	Value   [4]float32
	Texture Texture
}
