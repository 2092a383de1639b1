package api

func bodies() Area {
	return Area{
		Name: "bodies",
		Doc:  "The fields of a node with a RigidBody. Without one they read as nil, and assigning to them raises.",
		Classes: []Class{{
			Name: "node",
			Fields: []Field{
				writable("vel", Vec3.OrNil(), "The velocity in world space, in metres a second.", `node.vel = node.forward * 10`),
				writable("vx", Number.OrNil(), "The `x` of `vel`.", `node.vx = 3`),
				writable("vy", Number.OrNil(), "The `y` of `vel`.", `node.vy = 5`),
				writable("vz", Number.OrNil(), "The `z` of `vel`.", `node.vz = -3`),
				readOnly("grounded", Boolean.OrNil(), "Whether the last tick left the body on the ground.", `if node.grounded then node.vy = 5 end`),
				readOnly("up", Vec3.OrNil(), "The direction against gravity, at length 1.", `node.vel = node.up * 5`),
				writable("asleep", Boolean.OrNil(), "Whether physics has stopped simulating the body until it is disturbed.", `node.asleep = false`),
			},
		}},
	}
}
