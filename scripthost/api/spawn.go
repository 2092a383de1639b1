package api

func spawning() Area {
	return Area{
		Name: "spawning",
		Doc:  "Adding and removing nodes. All take effect when the pass ends.",
		Functions: []Function{
			function("spawn", "Makes `prefabs/NAME.scene.json` at a point in the world, and gives its root to `done` later in the frame.",
				`spawn("crate", node.worldPos, function(crate) crate.yaw = 1 end)`,
				arg("name", String), optional("position", VectorLike), optional("done", "fun(root: node)"), optional("parent", Node)),
			function("createNode", "Makes an empty node, and gives it to `done` later in the frame; `done` may stand in place of the parent.",
				`createNode("Muzzle", node, function(muzzle) muzzle.z = -1 end)`,
				arg("name", String), optional("parent", Node+"|fun(node: node)"), optional("done", "fun(node: node)")),
			function("destroy", "Removes a node and its descendants.", `destroy(node)`, arg("node", Node)),
		},
		Classes: []Class{{
			Name:    "node",
			Methods: []Function{function("destroy", "Removes the node and its descendants.", `node:destroy()`)},
		}},
	}
}
