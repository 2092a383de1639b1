// Package player turns the devices into the input bus, and moves the cameras that follow a node with it.
package player

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// rigName is the component that has a camera follow a node.
const rigName = "CameraRig"

// The modes of a rig.
const (
	firstPerson         = "first_person"
	firstPersonAbsolute = "first_person_absolute"
	thirdPerson         = "third_person"
)

// maxBindings is how many keys an authored action may name.
const maxBindings = 4

var snakeCase = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)

// ControlsComponent declares PlayerControls.
func ControlsComponent() decl.Component {
	action := decl.TableOf(
		decl.Field{Name: "id", Type: decl.String(), Doc: "Its name in `input.actions`, in snake_case."},
		decl.Field{Name: "keys", Type: decl.ListOf(decl.String()), Optional: true, Doc: "Up to four, such as KeyR, Digit1, Mouse2 or pad_y."},
	)
	return decl.Component{
		Name: protocol.ControlsComponent,
		Doc:  "The actions and the look of the input bus. The first enabled one in the scene counts.",
		Fields: []decl.Field{
			{Name: "actions", Type: decl.ListOf(action.OrJust("id")), Optional: true, Doc: "Up to six buttons. One with no keys takes the digit of its place."},
			{Name: "mouseLook", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether a click captures the mouse, which then looks. Escape and a pause free it."},
			{Name: "sensitivity", Type: decl.Number().Within(0.01, 100), Default: value.Number(1), Doc: "Scales all look."},
			{Name: "invertX", Type: decl.Bool(), Default: value.Bool(false), Doc: "Swaps left and right in the look's deltas."},
			{Name: "invertY", Type: decl.Bool(), Default: value.Bool(false), Doc: "Swaps up and down in the look's deltas."},
		},
	}
}

// CheckControls tests what the declaration of PlayerControls cannot.
func CheckControls(controls decl.Values) error {
	actions := controls.Tables("actions")
	if len(actions) > protocol.MaxAuthoredActions {
		return &decl.Refusal{Path: []string{"actions"}, Message: fmt.Sprintf("%d actions are over the limit of %d", len(actions), protocol.MaxAuthoredActions)}
	}
	var ids []string
	for place, action := range actions {
		if fault := faultOf(action, ids); fault != "" {
			return &decl.Refusal{Path: []string{"actions", strconv.Itoa(place)}, Message: fault}
		}
		ids = append(ids, action.Get("id").Text())
	}
	return nil
}

func faultOf(action decl.Values, earlier []string) string {
	id, codes := action.Get("id"), action.Get("keys").Items()
	switch {
	case !snakeCase.MatchString(id.Text()):
		return fmt.Sprintf("`id = %s` is not accepted; it takes up to 64 characters in snake_case, such as weapon_swap", id)
	case slices.Contains(earlier, id.Text()):
		return fmt.Sprintf("the action %s is given twice", id)
	case len(codes) > maxBindings:
		return fmt.Sprintf("the action %s has %d keys, over the limit of %d", id, len(codes), maxBindings)
	}
	for _, code := range codes {
		if _, known := keysByCode[code.Text()]; !known {
			return fmt.Sprintf("in the action %s, %s is not a key%s; it takes a code such as KeyR, Digit1, Space, ShiftLeft, Mouse0 or pad_y",
				id, code, decl.DidYouMean(code.Text(), codeNames()))
		}
	}
	return ""
}

// RigComponent declares CameraRig.
func RigComponent() decl.Component {
	angle := decl.Number().Within(-steepest, steepest).In("radians")
	return decl.Component{
		Name: rigName,
		Doc:  "Has the node, a camera, follow another and turn with the player's look. It moves just before `lateUpdate`.",
		Fields: []decl.Field{
			{Name: "mode", Type: decl.Enum(firstPerson, firstPersonAbsolute, thirdPerson), Default: value.String(thirdPerson),
				Doc: "Whether look adds to the target's yaw, stands in place of it, or swings a boom behind the target."},
			{Name: "target", Type: decl.String(), Optional: true, Doc: "The name of the node to follow; by default, the parent."},
			{Name: "offset", Type: decl.Vector().Within(-1e6, 1e6).In("m"), Default: value.Vector(geom.V(0, 0.6, 0)), Doc: "The eye, or the boom's pivot, from the target's origin. It turns with the target's yaw."},
			{Name: "distance", Type: decl.Number().Within(0, 1e6).In("m"), Default: value.Number(5), Doc: "The boom's length."},
			{Name: "collide", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether the boom shortens to stay in front of solid bodies."},
			{Name: "pitch", Type: angle, Optional: true, Doc: "The pitch before any look: by default 0, or -0.3 on a boom."},
			{Name: "minPitch", Type: angle, Default: value.Number(-1.5), Doc: "How far down it can look."},
			{Name: "maxPitch", Type: angle, Default: value.Number(1.5), Doc: "How far up it can look."},
		},
	}
}

// CheckRig tests what the declaration of CameraRig cannot.
func CheckRig(rig decl.Values) error {
	if least, most := rig.Get("minPitch"), rig.Get("maxPitch"); least.Number() > most.Number() {
		return &decl.Refusal{Message: fmt.Sprintf("`minPitch = %s` must not be more than `maxPitch = %s`", least, most)}
	}
	return nil
}
