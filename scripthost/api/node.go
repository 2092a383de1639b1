package api

func nodes() Area {
	return Area{
		Name: "nodes",
		Doc:  "A node's name, its switches, and its pose in its parent's space.",
		Classes: []Class{{
			Name: "node",
			Doc:  "One thing in the world. Once it is destroyed, every field but `valid` raises.",
			Fields: []Field{
				writable("name", String, "The name, which other nodes may share.", `node.name = "Crate"`),
				writable("enabled", Boolean, "While false, the node and its descendants are not drawn, simulated, scripted or found.", `find("Player").enabled = false`),
				writable("visible", Boolean, "While false, the node and its descendants are not drawn.", `node.visible = false`),
				writable("persistent", Boolean, "Whether the node and its descendants outlast `scene.load`.", `node.persistent = true`),
				writable("layer", String, "\"Default\", or one of the `layers` in project.toml.", `node.layer = "Enemies"`),
				writable("radius", Number.OrNil(), "The `bodyRadius` of the node's CelestialBody, or nil without one.", `log(node.radius)`),
				writable("castShadow", Boolean.OrNil(), "The `castShadow` of the node's Mesh, or nil without one.", `node.castShadow = false`),
				writable("model", String.OrNil(), "The glTF file that the node's Mesh draws. With nil it draws its primitive.", `node.model = nil`),
				writable("material", String.OrNil(), "The `material` of the node's Mesh, or nil without one.", `node.material = "grid"`),
				readOnly("id", Integer, "A number that no other live node has. It is reused once the node is destroyed.", `log(node.id)`),
				readOnly("valid", Boolean, "False once the node has been destroyed.", `assert(node.valid)`),
				writable("x", Number, "Metres to the right, in the parent's space.", `node.x = node.x + 1`),
				writable("y", Number, "Metres upward, in the parent's space.", `node.y = 2`),
				writable("z", Number, "Metres backward, in the parent's space.", `node.z = -5`),
				writable("pos", Vec3, "A copy of `x`, `y` and `z`. Setting a body's teleports it.", `node.pos = vec3(0, 2, -5)`),
				writable("yaw", Number, "Radians to the left. It reads back within ±π.", `node.yaw = math.pi / 2`),
				writable("pitch", Number, "Radians upward. It reads back within ±π/2.", `node.pitch = 0.2`),
				writable("roll", Number, "Radians about the node's own Z axis. It reads back within ±π.", `node.roll = 0.1`),
				readOnly("forward", Vec3, "The node's -Z, in the parent's space.", `node.pos = node.pos + node.forward * 2`),
				readOnly("right", Vec3, "The node's +X, in the parent's space.", `node.pos = node.pos + node.right * 2`),
				writable("scale", Number+"|"+Vec3, "Reads as `scale_x`. Assigning a number sets all three axes.", `node.scale = 2`),
				writable("scale_x", Number, "The scale along the node's X axis.", `node.scale_x = 2`),
				writable("scale_y", Number, "The scale along the node's Y axis.", `node.scale_y = 2`),
				writable("scale_z", Number, "The scale along the node's Z axis.", `node.scale_z = 2`),
				writable("size", Vec3, "The scale along each axis.", `node.size = vec3(1, 3, 1)`),
			},
		}},
	}
}

func worldAreas() []Area {
	return []Area{nodes(), placing(), bodies(), tree(), components(), spawning(), scenes()}
}
