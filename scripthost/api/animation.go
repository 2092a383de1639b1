package api

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// withFigure begins an example that needs a model with clips.
const withFigure = "node.model = \"models/figure.glb\"\n"

// AnimationSpeed is the type of a clip's speed.
func AnimationSpeed() decl.Type {
	return decl.Number().Within(-1000, 1000)
}

// AnimationFade declares the length of a cross-fade.
func AnimationFade() decl.Field {
	return decl.Field{Name: "fade", Type: decl.Number().Within(0, 3600).In("s"), Default: value.Number(0.2), Doc: "How long one pose takes to blend into the next."}
}

// AnimationOptions returns the options of node:playAnimation.
func AnimationOptions() []decl.Field {
	return []decl.Field{
		{Name: "loop", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether it starts again at its end. If not, it holds its last pose."},
		{Name: "speed", Type: AnimationSpeed(), Default: value.Number(1), Doc: "A factor; below 0 it plays backward."},
		AnimationFade(),
		{Name: "time", Type: decl.Number().Within(0, 1e9).In("s"), Optional: true, Doc: "Where it starts, even if it is already playing."},
	}
}

// AutoAnimationOptions returns the options of node:enableAutoAnimation.
func AutoAnimationOptions() []decl.Field {
	clip := func(name, when string) decl.Field {
		return decl.Field{Name: name, Type: decl.String(), Optional: true, Doc: "The clip for " + when + "; by default the one with `" + name + "` in its name."}
	}
	speed := decl.Number().Within(0.01, 1e6).In("m/s")
	return []decl.Field{
		clip("idle", "standing"), clip("walk", "walking"), clip("run", "running"), clip("jump", "rising"), clip("fall", "falling"),
		{Name: "walkSpeed", Type: speed, Default: value.Number(2), Doc: "The speed that the walking clip shows."},
		{Name: "runSpeed", Type: speed, Default: value.Number(6), Doc: "The speed that the running clip shows. Running begins halfway between the two."},
		AnimationFade(),
	}
}

// MovementOptions returns the options of node:updateAutoAnimation.
func MovementOptions() []decl.Field {
	return []decl.Field{
		{Name: "velocity", Type: decl.Vector(), Optional: true, Doc: "Taken for the node's velocity in this frame."},
		{Name: "grounded", Type: decl.Bool(), Optional: true, Doc: "Taken for whether it is on the ground in this frame."},
	}
}

// SocketOptions returns the options of node:attachToBone.
func SocketOptions() []decl.Field {
	angle := func(name string) decl.Field {
		return decl.Field{Name: name, Type: decl.Number().In("rad"), Default: value.Number(0), Doc: "Its " + name + " on the bone."}
	}
	return []decl.Field{
		{Name: "offset", Type: decl.Vector(), Default: value.Vector(geom.Vec3{}), Doc: "Its place in metres along the bone's axes."},
		angle("yaw"), angle("pitch"), angle("roll"),
	}
}

func animation() Area {
	return Area{
		Name: "animation",
		Doc:  "The clips, bones and morph targets of a node's model.",
		Hooks: []Function{
			function("onAnimationFinished", "Runs once, after `update`, when a clip that the node played with `loop = false` reaches its end. "+
				"If the node that played it has no script, the nearest above it that has one is told.",
				`function onAnimationFinished(node, name, animated) log(animated.name, name) end`, arg("node", Node), arg("name", String), arg("animated", Node)),
		},
		Classes: []Class{{Name: "node", Methods: slices.Concat(playback(), autoAnimation(), skeleton())}},
	}
}

func playback() []Function {
	const walking = withFigure + "node:playAnimation(\"walk\")\n"
	clip := arg("clip", String)
	return []Function{
		function("playAnimation", "Fades to a clip. If that is the one playing, it goes on from where it is.",
			withFigure+`node:playAnimation("wave", { loop = false })`, clip, options(AnimationOptions()...)),
		function("stopAnimation", "Goes back to the rest pose, at once or over some seconds.", walking+`node:stopAnimation(0.3)`, optional("fade", Number)),
		function("pauseAnimation", "Holds the pose where it is.", walking+`node:pauseAnimation()`),
		function("resumeAnimation", "Goes on after `pauseAnimation`.", walking+`node:resumeAnimation()`),
		function("setAnimationSpeed", "Sets the speed of the present clip.", walking+`node:setAnimationSpeed(2)`, arg("speed", Number)),
		function("setAnimationLoop", "Sets whether the present clip starts again at its end.", walking+`node:setAnimationLoop(false)`, arg("loop", Boolean)),
		function("setAnimationTime", "Jumps to a time in the present clip.", walking+`node:setAnimationTime(0.25)`, arg("seconds", Number)),
		function("getAnimationTime", "How many seconds into the present clip it is, or 0.", walking+`log(node:getAnimationTime())`).returns(Number),
		function("getCurrentAnimation", "The name of the present clip, even if it has finished, or nil.", walking+`log(node:getCurrentAnimation())`).returns(String.OrNil()),
		function("isAnimationPlaying", "Whether a clip, or that one, is playing and is neither paused nor finished.",
			walking+`log(node:isAnimationPlaying("walk"))`, optional("clip", String)).returns(Boolean),
		function("getAnimations", "The names of the model's clips, in the file's order.", withFigure+`log(table.concat(node:getAnimations(), ", "))`).returns(String + "[]"),
		function("getAnimationDuration", "A clip's length in seconds, or nil if the model has no such clip.", withFigure+`log(node:getAnimationDuration("walk"))`, clip).returns(Number.OrNil()),
	}
}

func autoAnimation() []Function {
	const automatic = withFigure + "node:enableAutoAnimation()\n"
	movement := Param{Name: "movement", Type: "table|number", Optional: true, Options: MovementOptions()}
	return []Function{
		function("enableAutoAnimation", "Has the node pick its clips from how it moves, in every frame.",
			withFigure+`node:enableAutoAnimation{ runSpeed = 7 }`, options(AutoAnimationOptions()...)),
		function("disableAutoAnimation", "Ends that, and leaves the present clip playing.", automatic+`node:disableAutoAnimation()`),
		function("updateAutoAnimation", "Picks now, from the movement given or else the one measured, and returns the present clip. A number, such as `dt`, gives no movement.",
			automatic+`log(node:updateAutoAnimation{ velocity = vec3(2, 0, 0), grounded = true })`, movement).returns(String.OrNil()),
	}
}

func skeleton() []Function {
	const armed = withFigure + "createNode(\"Torch\", function(torch)\n  torch:attachToBone(node, \"RightHand\", { offset = vec3(0, -0.1, 0) })\n"
	return []Function{
		function("getBones", "The names of the model's bones and other nodes, in the file's order.", withFigure+`log(#node:getBones())`).returns(String + "[]"),
		function("getBonePose", "A bone's position, yaw, pitch and roll in the world.",
			withFigure+`local position, yaw, pitch, roll = node:getBonePose("Head")`, arg("bone", String)).returns(Vec3, Number, Number, Number),
		function("attachToBone", "Has the node follow a bone of another's model. It keeps its parent and its scale.",
			armed+"end)", arg("owner", Node), arg("bone", String), options(SocketOptions()...)),
		function("detachFromBone", "Ends that, and leaves the node where it is.", armed+"  torch:detachFromBone()\nend)"),
		function("getMorphs", "The names of the model's morph targets.", withFigure+`log(node:getMorphs()[1])`).returns(String + "[]"),
		function("setMorph", "Sets a morph target's weight, whatever the clips say; nil gives it back to them.",
			withFigure+`node:setMorph("blink", 1)`, arg("name", String), optional("weight", Number)),
	}
}
