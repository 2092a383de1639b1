package api

import "github.com/bulkhead-engine/bulkhead/sdk/decl"

func components() Area {
	name := arg("name", String)
	lens := options(
		decl.Field{Name: "fovY", Type: decl.Number().Within(0.001, 3.14).In("radians"), Optional: true, Doc: "The vertical field of view."},
		decl.Field{Name: "active", Type: decl.Bool(), Optional: true, Doc: "Whether the picture is taken from here; true clears it on every other camera."},
		decl.Field{Name: "near", Type: decl.Number().Within(0.001, 1000).In("m"), Optional: true, Doc: "The least depth that is drawn."},
		decl.Field{Name: "far", Type: decl.Number().Within(0.01, 1e15).In("m"), Optional: true, Doc: "The greatest depth that is drawn."},
	)
	return Area{
		Name: "components",
		Doc:  "Handles to components. A handle has its component's fields, checked as in a scene file, and `node` and `valid`.",
		Classes: []Class{{
			Name: "node",
			Methods: []Function{
				function("getComponent", "A handle to the node's component of that name, or nil.", `node:getComponent("RigidBody").mass = 5`, name).returns(Any),
				function("getcomponent", "Another spelling of `getComponent`.", `log(node:getcomponent("Mesh").primitive)`, name).returns(Any),
				function("setCamera", "Changes the node's Camera, which it adds if there is none.", `find("Eye"):setCamera{ fovY = 1.2, active = true }`, lens),
			},
		}},
	}
}
