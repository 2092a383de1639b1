package api

func components() Area {
	name := arg("name", String)
	lens := options(cameraOptions()...)
	return Area{
		Name: "components",
		Doc:  "Handles to components. A handle has its component's fields, checked as in a scene file, and `node` and `valid`.",
		Classes: []Class{{
			Name: "node",
			Methods: []Function{
				function("getComponent", "A handle to the node's component of that name, or nil.", `node:getComponent("RigidBody").mass = 5`, name).returns(Any),
				function("getcomponent", "Another spelling of `getComponent`.", `log(node:getcomponent("Mesh").primitive)`, name).returns(Any),
				function("setCamera", "Changes the node's Camera, which it adds if there is none.", `find("Eye"):setCamera{ fovY = 1.2, active = true }`, lens),
				function("setShaderParam", "Gives a uniform of the node's shader a number, a boolean, a vector, a list of numbers or a texture's path. With nil it has the material's value again.",
					`node:setShaderParam("tint", vec3(1, 0.5, 0))`, name, arg("value", Any)),
				function("getShaderParam", "What the node itself gives that uniform, or nil.", `log(node:getShaderParam("tint"))`, name).returns(Any),
			},
		}},
	}
}
