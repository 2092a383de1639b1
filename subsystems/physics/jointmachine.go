package physics

// Machine is a set of dynamic bodies that are joined to each other, such as a
// vehicle, and all of their joints.
type Machine struct {
	Bodies []*Body
	Joints []*Joint
}

// Machine returns the machine that a dynamic body belongs to, with that body
// first. It is out of date once a joint of it is made or removed.
func (b *Body) Machine() Machine {
	if b.mode != Dynamic {
		return Machine{}
	}
	machine, reached := Machine{Bodies: []*Body{b}}, map[*Body]int{b: 0}
	for next := 0; next < len(machine.Bodies); next++ {
		body := machine.Bodies[next]
		for _, joint := range body.joints {
			other := joint.other(body)
			place, known := reached[other]
			if known && place < next {
				continue
			}
			machine.Joints = append(machine.Joints, joint)
			if !known && other != nil && other.mode == Dynamic {
				reached[other] = len(machine.Bodies)
				machine.Bodies = append(machine.Bodies, other)
			}
		}
	}
	return machine
}
