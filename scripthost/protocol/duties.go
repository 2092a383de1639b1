package protocol

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Runtime is where a script is running, which decides what it may do.
type Runtime uint8

// The runtimes.
const (
	// RuntimeSolo may do everything.
	RuntimeSolo Runtime = iota
	RuntimeAuthority
	RuntimePresentation
	RuntimePrediction
)

// String returns the runtime's name as messages give it.
func (r Runtime) String() string {
	return [...]string{"solo", "authority", "presentation", "prediction"}[r]
}

// Runs reports whether this side runs a node's scripts. Remote says that the node is not predicted here.
func (r Role) Runs(placement Placement, remote bool) bool {
	switch r {
	case RoleServer:
		return placement != PlacedPresentation
	case RoleClient:
		return placement == PlacedPresentation || placement == PlacedControl && !remote
	default:
		return true
	}
}

// Runtime returns the runtime of the scripts that this side runs with a placement.
func (r Role) Runtime(placement Placement) Runtime {
	switch {
	case r == "":
		return RuntimeSolo
	case r == RoleServer:
		return RuntimeAuthority
	case placement == PlacedControl:
		return RuntimePrediction
	default:
		return RuntimePresentation
	}
}

// Refusal says that a call needs another runtime than the one that made it.
func (r Runtime) Refusal(call string, needed Runtime) error {
	advice := "ask the server for it with multiplayer.sendAction or net.rpc"
	if needed == RuntimePresentation {
		advice = `call it from a script on a camera, a widget, or a node with "Multiplayer": {"runtime": "presentation"}`
	}
	return fmt.Errorf("%s cannot be used in the %s runtime: in a room it is for %s scripts; %s", call, r, needed, advice)
}

// Duty says which runtimes a function is for.
type Duty uint8

// The duties.
const (
	// DutyAny is for every runtime, though the node that it changes may not be.
	DutyAny Duty = iota
	// DutyAuthority changes the game. It has no effect in prediction.
	DutyAuthority
	// DutyPresentation is about what one player sees, hears or keeps.
	DutyPresentation
	// DutyOnce would be done twice if it were predicted, so it has no effect there.
	DutyOnce
)

// DutyOf returns the duty of a function of the engine's own, by its name in either style.
func DutyOf(function string) Duty {
	switch function {
	case "audio.duration":
		return DutyAny
	case "scene.loadScene", "scene.restart", "scene.pauseGame", "scene.resumeGame", "app.setPaused",
		"scene.setVar", "scene.setGravity", CallCreateObject, "scene.createFromPrefab",
		"save.world", "save.loadWorld", "save.worlds", "save.deleteWorld", "gameObject.moveTo", "gameObject.followPath", "gameObject.stopMoving":
		return DutyAuthority
	case "scene.setActiveCamera", "scene.playSound", "scene.playMusic", "scene.stopMusic", "scene.stopAllSounds",
		"scene.setMusicVolume", "scene.setSfxVolume", "gameObject.playSound", "gameObject.stopSound", "gameObject.isSoundPlaying",
		"node:setCamera", "node:setWidget", "app.setTitle", "app.setSize", "app.setFullscreen", "app.setVsync", "app.setFrameCap",
		"input.bind", "input.resetBindings", "input.saveBindings", "input.captureKey", "input.pushContext", "input.popContext":
		return DutyPresentation
	case "spawn", "createNode", "destroy", "node:destroy", "gameObject.destroy", "node:send", "app.quit",
		"assets.writeText", "assets.writeBytes", "assets.writeJson":
		return DutyOnce
	}
	for _, prefix := range [...]string{"audio.", "sound:", "track:", "gui.", "save.", "gameStorage."} {
		if strings.HasPrefix(function, prefix) {
			return DutyPresentation
		}
	}
	return DutyAny
}

// Admits says whether a call with a duty takes effect in the runtime, or why it is refused.
func (r Runtime) Admits(call string, duty Duty) (effective bool, err error) {
	switch {
	case r == RuntimeSolo || duty == DutyAny:
		return true, nil
	case duty == DutyPresentation && r != RuntimePresentation:
		return false, r.Refusal(call, RuntimePresentation)
	case duty == DutyAuthority && r == RuntimePresentation:
		return false, r.Refusal(call, RuntimeAuthority)
	default:
		return r != RuntimePrediction, nil
	}
}

// Changes reports whether a call of a plugin's function, with those arguments, may change anything.
func Changes(function *decl.Function, arguments []value.Value) bool {
	return !function.ReadOnly && (!function.Asks || slices.ContainsFunc(arguments, func(given value.Value) bool { return !given.IsNil() }))
}

// IsPush reports whether a plugin's function only pushes a body for the next tick, which prediction does too.
func IsPush(function string) bool {
	switch function {
	case "node:applyImpulse", "node:applyForce", "node:applyTorque", "assembly.force", "assembly.forceAt", "assembly.torque", "assembly.impulseAt":
		return true
	default:
		return false
	}
}

// OnlyShown reports whether a component is presentation's alone to change.
func OnlyShown(component string) bool {
	return component == WidgetComponent || component == CameraComponent || component == "CameraRig" || isLight(component)
}

// Shown reports whether presentation may change a component on any node, as it is no part of the game.
func Shown(component string) bool {
	switch component {
	case ParticlesComponent, "Animator", "PostProcess", "ScreenShader", "Sky":
		return true
	default:
		return OnlyShown(component)
	}
}

func isLight(component string) bool {
	return component == "Light" || component == "PointLight"
}

// Tree is the nodes, as either process has them.
type Tree interface {
	Record(node value.Node) *table.Record
	Parent(node value.Node) value.Node
}

// Presented reports whether presentation may change a node: one that is placed there or is under such a one, or a light with no body.
func Presented(tree Tree, node value.Node) bool {
	record := tree.Record(node)
	if _, isBody := record.Component("RigidBody"); !isBody && PlacementOf(node, record) != PlacedControl {
		for index := range record.Components {
			if isLight(record.Components[index].Name) {
				return true
			}
		}
	}
	for ; !node.IsZero(); node = tree.Parent(node) {
		if placement := PlacementOf(node, tree.Record(node)); placement != PlacedAuthority {
			return placement == PlacedPresentation
		}
	}
	return false
}

// Screened reports whether a node is a camera or a part of the GUI, which only presentation may change.
func Screened(node value.Node, record *table.Record) bool {
	_, isCamera := record.Component(CameraComponent)
	_, isWidget := record.Component(WidgetComponent)
	return (isCamera || isWidget) && PlacementOf(node, record) != PlacedControl
}

// SharedSeed returns the part of a game's seed that a room's players are told, for control scripts and plugins.
// The server keeps the rest, so that they do not know what its other scripts will draw.
func SharedSeed(seed uint64) uint64 {
	return uint64(uint32(seed))
}
