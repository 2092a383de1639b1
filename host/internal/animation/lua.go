package animation

import (
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

var errGone = errors.New("the node no longer exists")

// Table returns the host's half of the methods that package api declares. Each
// call begins with its node and the path of the model, which the same pass may have set.
func (s *System) Table() service.Table {
	return service.Table{Name: "animation", Internal: true, Functions: slices.Concat(s.playback(), s.queries(), s.automatic(), s.skeleton())}
}

func options(fields []decl.Field) decl.Field {
	return service.Optional("options", decl.TableOf(fields...))
}

// declare makes a method of a live node, which with changes must be the caller's to change.
func (s *System) declare(name string, changes bool, run func(node value.Node, arguments decl.Values) (value.Value, error), params ...decl.Field) service.Function {
	return service.Function{
		Function: decl.Function{
			Name:    "node:" + name,
			Params:  append([]decl.Field{service.Required("node", decl.Node()), service.Optional("model", decl.String())}, params...),
			Results: []decl.Field{service.Optional("result", decl.Data())},
		},
		Run: func(call *service.Call) ([]value.Value, error) {
			node := call.Arguments.Get("node").Node()
			if !s.World.Alive(node) {
				return nil, errGone
			}
			if changes {
				if err := call.MayChange(node); err != nil {
					return nil, err
				}
			}
			s.CatchUp()
			result, err := run(node, call.Arguments)
			return []value.Value{result}, err
		},
	}
}

// start makes a method that needs the node's model.
func (s *System) start(name string, apply func(subject *animator, arguments decl.Values) error, params ...decl.Field) service.Function {
	return s.declare(name, true, func(node value.Node, arguments decl.Values) (value.Value, error) {
		subject, err := s.animate(node, arguments.Get("model").Text())
		if err != nil {
			return value.Value{}, err
		}
		subject.revision++
		return value.Value{}, apply(subject, arguments)
	}, params...)
}

// playing returns a node's animator for the model of a call, or a stand-in on which nothing plays.
func (s *System) playing(node value.Node, arguments decl.Values) *animator {
	if found := s.find(node); found != nil && found.path == arguments.Get("model").Text() {
		return found
	}
	return &animator{}
}

// adjust makes a method that does nothing unless the node has a clip.
func (s *System) adjust(name string, apply func(subject *animator, arguments decl.Values), params ...decl.Field) service.Function {
	return s.declare(name, true, func(node value.Node, arguments decl.Values) (value.Value, error) {
		if subject := s.playing(node, arguments); subject.present().clip != nil {
			subject.revision++
			apply(subject, arguments)
		}
		return value.Value{}, nil
	}, params...)
}

func (s *System) playback() []service.Function {
	return []service.Function{
		s.start("playAnimation", func(subject *animator, arguments decl.Values) error {
			clip, err := subject.clip(arguments.Get("clip").Text())
			if how := arguments.Table("options"); err == nil {
				subject.play(layer{clip: clip, loop: how.Get("loop").Bool(), speed: how.Get("speed").Number(), fade: how.Get("fade").Number()}, how.Get("time"))
			}
			return err
		}, service.Required("clip", decl.String()), options(api.AnimationOptions())),
		s.adjust("stopAnimation", func(subject *animator, arguments decl.Values) {
			subject.paused = false
			subject.start(layer{fade: arguments.Get("fade").Number()})
		}, service.Optional("fade", api.AnimationFade().Type)),
		s.adjust("pauseAnimation", func(subject *animator, _ decl.Values) { subject.paused = true }),
		s.adjust("resumeAnimation", func(subject *animator, _ decl.Values) { subject.paused = false }),
		s.adjust("setAnimationSpeed", func(subject *animator, arguments decl.Values) {
			present, speed := subject.present(), arguments.Get("speed").Number()
			// A clip that has finished goes on if it is sent away from its end.
			leaves := speed < 0 && present.seconds > 0 || speed > 0 && present.seconds < present.clip.Seconds
			present.speed, present.finished = speed, present.finished && !leaves
		}, service.Required("speed", api.AnimationSpeed())),
		s.adjust("setAnimationLoop", func(subject *animator, arguments decl.Values) {
			present := subject.present()
			present.loop = arguments.Get("loop").Bool()
			present.finished, present.picked = present.finished && !present.loop, present.picked && present.loop
		}, service.Required("loop", decl.Bool())),
		s.adjust("setAnimationTime", func(subject *animator, arguments decl.Values) {
			present := subject.present()
			before := present.seconds
			present.seek(arguments.Get("seconds").Number())
			present.finished = present.finished && present.seconds == before
		}, service.Required("seconds", decl.Number().Within(0, 1e9))),
	}
}

func (a *animator) presentName() value.Value {
	if clip := a.present().clip; clip != nil {
		return value.String(clip.Name)
	}
	return value.Value{}
}

func (s *System) queries() []service.Function {
	ask := func(name string, answer func(subject *animator, arguments decl.Values) value.Value, params ...decl.Field) service.Function {
		return s.declare(name, false, func(node value.Node, arguments decl.Values) (value.Value, error) {
			return answer(s.playing(node, arguments), arguments), nil
		}, params...)
	}
	return []service.Function{
		ask("getAnimationTime", func(subject *animator, _ decl.Values) value.Value { return value.Number(subject.present().seconds) }),
		ask("getCurrentAnimation", func(subject *animator, _ decl.Values) value.Value { return subject.presentName() }),
		ask("isAnimationPlaying", func(subject *animator, arguments decl.Values) value.Value {
			present, wanted := subject.present(), arguments.Get("clip")
			return value.Bool(present.clip != nil && !present.finished && !subject.paused && (wanted.IsNil() || wanted.Text() == present.clip.Name))
		}, service.Optional("clip", decl.String())),
		s.list("getAnimations", clipNames), s.list("getBones", boneNames), s.list("getMorphs", morphNames),
		s.declare("getAnimationDuration", false, func(_ value.Node, arguments decl.Values) (value.Value, error) {
			loaded, err := s.modelOf(arguments)
			if err != nil {
				return value.Value{}, err
			}
			if clip := (&animator{model: loaded}).findClip(arguments.Get("clip").Text()); clip != nil {
				return value.Number(clip.Seconds), nil
			}
			return value.Value{}, nil
		}, service.Required("clip", decl.String())),
	}
}

// modelOf returns the model of a call, or an empty one for a node that has none.
func (s *System) modelOf(arguments decl.Values) (*model.Model, error) {
	if path := arguments.Get("model").Text(); path != "" {
		_, loaded, err := s.Models.Await(path)
		return loaded, err
	}
	return &model.Model{}, nil
}

func (s *System) list(name string, namesOf func(*model.Model) []string) service.Function {
	return s.declare(name, false, func(_ value.Node, arguments decl.Values) (value.Value, error) {
		loaded, err := s.modelOf(arguments)
		if err != nil {
			return value.Value{}, err
		}
		var names []value.Value
		for _, name := range namesOf(loaded) {
			names = append(names, value.String(name))
		}
		return value.List(names...), nil
	})
}

func (s *System) automatic() []service.Function {
	return []service.Function{
		s.start("enableAutoAnimation", func(subject *animator, arguments decl.Values) error {
			return subject.automate(arguments.Table("options"))
		}, options(api.AutoAnimationOptions())),
		s.declare("disableAutoAnimation", true, func(node value.Node, arguments decl.Values) (value.Value, error) {
			s.playing(node, arguments).gait = nil
			return value.Value{}, nil
		}),
		s.declare("updateAutoAnimation", true, func(node value.Node, arguments decl.Values) (value.Value, error) {
			subject, given := s.playing(node, arguments), arguments.Table("options")
			if gait := subject.gait; gait != nil && !subject.paused {
				moving := gait.measured
				if given.Has("velocity") {
					moving.velocity, gait.told = given.Get("velocity").Vector(), true
				}
				if given.Has("grounded") {
					moving.grounded, gait.told = given.Get("grounded").Bool(), true
				}
				gait.pick(subject, moving)
			}
			return subject.presentName(), nil
		}, options(api.MovementOptions())),
	}
}

func (s *System) skeleton() []service.Function {
	bone := service.Required("bone", decl.String())
	return []service.Function{
		s.declare("getBonePose", false, s.bonePose, bone),
		s.declare("attachToBone", true, s.attachToBone, service.Required("owner", decl.Node()), bone, options(api.SocketOptions())),
		s.declare("detachFromBone", true, func(node value.Node, _ decl.Values) (value.Value, error) {
			s.detach(node)
			return value.Value{}, nil
		}),
		s.start("setMorph", func(subject *animator, arguments decl.Values) error {
			name, weight := arguments.Get("name").Text(), arguments.Get("weight")
			if !slices.ContainsFunc(subject.model.Rig.Morphs, func(morph model.Morph) bool { return morph.Name == name }) {
				return subject.lacks("morph target", name, morphNames(subject.model))
			}
			if subject.morphs == nil {
				subject.morphs = map[string]float64{}
			}
			if subject.morphs[name] = weight.Number(); weight.IsNil() {
				delete(subject.morphs, name)
			}
			return nil
		}, service.Required("name", decl.String()), service.Optional("weight", decl.Number().Within(-1, 1))),
	}
}

// boneOf finds the bone that a call names. It leaves the node's animator as it is, since the node may not be the caller's.
func (s *System) boneOf(node value.Node, arguments decl.Values) (*animator, int, error) {
	subject := s.playing(node, arguments)
	if subject.model == nil {
		subject.path = arguments.Get("model").Text()
		if subject.path == "" {
			return nil, 0, s.noModel(node)
		}
		var err error
		if subject.model, err = s.modelOf(arguments); err != nil {
			return nil, 0, err
		}
	}
	bone, err := subject.findBone(arguments.Get("bone").Text())
	return subject, bone, err
}

// bonePose answers in the model's space.
func (s *System) bonePose(node value.Node, arguments decl.Values) (value.Value, error) {
	subject, bone, err := s.boneOf(node, arguments)
	if err != nil {
		return value.Value{}, err
	}
	placed := s.bench.bone(subject, bone)
	turn := placed.Rotation
	return value.Table(value.Named("position", value.Vector(placed.Position)),
		value.Named("axis", value.Vector(geom.V(turn.X, turn.Y, turn.Z))), value.Named("w", value.Number(turn.W))), nil
}

// attachToBone is given the owner's model, and not the node's.
func (s *System) attachToBone(node value.Node, arguments decl.Values) (value.Value, error) {
	owner, how := arguments.Get("owner").Node(), arguments.Table("options")
	if !s.World.Alive(owner) {
		return value.Value{}, errGone
	}
	if _, _, err := s.boneOf(owner, arguments); err != nil {
		return value.Value{}, err
	}
	angles := geom.Angles{Yaw: how.Get("yaw").Number(), Pitch: how.Get("pitch").Number(), Roll: how.Get("roll").Number()}
	offset := geom.Transform{Position: how.Get("offset").Vector(), Rotation: angles.Quat(), Scale: geom.V(1, 1, 1)}
	return value.Value{}, s.attach(socket{node: node, owner: owner, bone: arguments.Get("bone").Text(), offset: offset})
}
