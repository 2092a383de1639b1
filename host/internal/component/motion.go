package component

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The names of the components that set things in motion.
const (
	AnimatorName  = "Animator"
	ParticlesName = protocol.ParticlesComponent
)

// Animator returns the declaration of the component that plays a clip with no script.
func Animator() decl.Component {
	return decl.Component{
		Name: AnimatorName,
		Doc:  "Plays a clip of the node's model when the node appears, and again when these fields change.",
		Fields: []decl.Field{
			{Name: "clip", Type: decl.String(), Optional: true, Doc: "The clip; by default the model's first."},
			{Name: "loop", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether it starts again at its end."},
			{Name: "speed", Type: api.AnimationSpeed(), Default: value.Number(1), Doc: "A factor; below 0 it plays backward."},
			{Name: "time", Type: decl.Number().Within(0, 1e9).In("s"), Optional: true, Doc: "Where in the clip it starts."},
			{Name: "auto", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether clips are picked from movement instead, as by `enableAutoAnimation`."},
			{Name: "autoOptions", Type: decl.TableOf(api.AutoAnimationOptions()...), Optional: true, Doc: "The options of `enableAutoAnimation`, for `auto`."},
		},
	}
}

// particlesComponent returns the declaration of the component that makes a node an emitter.
func particlesComponent() decl.Component {
	return decl.Component{Name: ParticlesName, Doc: "Emits particles: small pictures that face the camera.", Fields: api.ParticleFields()}
}
