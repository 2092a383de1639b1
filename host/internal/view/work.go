package view

import "time"

// Warmup is things to put on the GPU before they are drawn. The renderer takes a few from it in each frame.
type Warmup struct {
	// Parts may lack their geometry.
	Parts    []Part
	Textures []Texture
	// Pictures are images that an overlay may show, for which it has textures of its own.
	Pictures []Texture
	Shadings []Shading
}

// Empty reports whether all has been taken.
func (w *Warmup) Empty() bool {
	return len(w.Parts)+len(w.Textures)+len(w.Pictures)+len(w.Shadings) == 0
}

// Gauge receives what drawing costs.
type Gauge struct {
	// TimeGPU asks for Passes.
	TimeGPU bool
	// Passes is the GPU's time in the latest picture that it has finished timing, in the order that they ran.
	Passes []PassTime
	// Chores grows by the first-use work of each draw, until the gauge's owner empties it.
	Chores []Chore
	// Culling grows likewise, by the time spent finding and batching what each camera sees.
	Culling time.Duration
	// OutOfMemory is set when the driver has refused an allocation, until the owner clears it.
	OutOfMemory bool
}

// PassTime is how long the GPU spent on one part of a picture.
type PassTime struct {
	Name  string
	Spent time.Duration
}

// Chore is work that a file needed once.
type Chore struct {
	Path, Part string
	Spent      time.Duration
}

// The parts of chores.
const (
	ChoreDecode   = "assetDecode"
	ChoreUpload   = "assetUpload"
	ChoreCompile  = "shaderCompile"   // a program's sources, compiled
	ChorePipeline = "pipelineCompile" // its link and its first draw, when a driver makes the machine code
	ChoreBind     = "materialBind"    // finding its uniforms, and reading their initial values
)

// Unbatched counts the draws that carry one instance, by why no other shared them.
type Unbatched struct {
	UniqueMesh, Texture, Shader, ShaderParams, Skinned int
}

// Total returns the sum over all reasons.
func (u Unbatched) Total() int {
	return u.UniqueMesh + u.Texture + u.Shader + u.ShaderParams + u.Skinned
}
