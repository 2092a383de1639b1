package api

func bodies() Area {
	return Area{
		Name: "bodies",
		Doc:  "The fields of a node with a RigidBody. Without one they read as nil, and assigning to them raises.",
		Classes: []Class{{
			Name: "node",
			Fields: []Field{
				writable("vel", Vec3.OrNil(), "The velocity along the world's axes, in metres a second, less that of any planet that carries the body.", `node.vel = node.forward * 10`),
				writable("vx", Number.OrNil(), "The `x` of `vel`.", `node.vx = 3`),
				writable("vy", Number.OrNil(), "The `y` of `vel`.", `node.vy = 5`),
				writable("vz", Number.OrNil(), "The `z` of `vel`.", `node.vz = -3`),
				writable("angVel", Vec3.OrNil(), "The angular velocity about the world's axes, in radians a second.", `node.angVel = vec3(0, 2, 0)`),
				readOnly("grounded", Boolean.OrNil(), "Whether the last tick left the body on the ground.", `if node.grounded then node.vy = 5 end`),
				readOnly("up", Vec3.OrNil(), "The direction against gravity, at length 1.", `node.vel = node.up * 5`),
				readOnly("up_x", Number.OrNil(), "The `x` of `up`.", `log(node.up_x)`),
				readOnly("up_y", Number.OrNil(), "The `y` of `up`.", `log(node.up_y)`),
				readOnly("up_z", Number.OrNil(), "The `z` of `up`.", `log(node.up_z)`),
				readOnly("groundNormal", Vec3.OrNil(), "The normal of the ground under the body, or nil in the air.", `log(node.groundNormal or "airborne")`),
				readOnly("wallNormal", Vec3.OrNil(), "The normal of a wall that the body touches, or nil.", `if node.wallNormal then node.vel = node.wallNormal * 5 end`),
				writable("height", Number.OrNil(), "The `height` of the node's RigidBody, which sizes a capsule.", `node.height = 1.2`),
				writable("tickPos", Vec3.OrNil(), "`pos` as the last tick left it, and not as it is drawn between two ticks.", `node.tickPos = node.tickPos + vec3(0, 1, 0)`),
				writable("tickYaw", Number.OrNil(), "`yaw` as the last tick left it.", `node.tickYaw = node.tickYaw + 0.1`),
				writable("asleep", Boolean.OrNil(), "Whether physics has stopped simulating the body until it is disturbed.", `node.asleep = false`),
			},
		}},
	}
}
