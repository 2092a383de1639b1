package api

func spawning() Area {
	return Area{
		Name: "spawning",
		Doc:  "Adding and removing nodes. Both take effect when the pass ends.",
		Functions: []Function{
			function("spawn", "Makes `prefabs/NAME.scene.json` at a point in the world, and gives its root to `done` later in the frame.",
				`spawn("ball", node.worldPos, function(ball) ball.vel = vec3(0, 5, 0) end)`,
				arg("name", String), optional("position", VectorLike), optional("done", "fun(root: node)"), optional("parent", Node)),
			function("destroy", "Removes a node and its descendants.", `destroy(node)`, arg("node", Node)),
		},
		Classes: []Class{{
			Name:    "node",
			Methods: []Function{function("destroy", "Removes the node and its descendants.", `node:destroy()`)},
		}},
	}
}
