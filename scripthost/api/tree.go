package api

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func tree() Area {
	const nodeList = Node + "[]"
	name, tag := arg("name", String), arg("tag", String)
	scope := options(decl.Field{
		Name: "scope", Type: decl.Enum("enabled", "all"), Default: value.String("enabled"),
		Doc: "Whether disabled nodes count too.",
	})
	keepWorld := options(decl.Field{
		Name: "keepWorld", Type: decl.Bool(), Default: value.Bool(true),
		Doc: "Whether the node stays where it is in the world; if not, its local pose stays.",
	})
	return Area{
		Name: "tree",
		Doc:  "Finding nodes by name, by tag and in the tree. Scene order is the order in which nodes were made.",
		Functions: []Function{
			function("find", "The first enabled node of that name in scene order, or nil.",
				"local door = find(\"Door\")\nif door then door.yaw = 1 end", name, scope).returns(Node.OrNil()),
			function("findAll", "The enabled nodes of that name, in scene order.", `log(#findAll("Player", {scope = "all"}))`, name, scope).returns(nodeList),
			function("findTagged", "The enabled nodes with that tag, in scene order.",
				`for _, hero in ipairs(findTagged("hero")) do log(hero.name) end`, tag, scope).returns(nodeList),
		},
		Classes: []Class{{
			Name: "node",
			Fields: []Field{
				readOnly("parent", Node.OrNil(), "The node above, or nil at the top of the scene.", `log(node.parent)`),
				readOnly("tags", String+"[]", "A copy of the node's tags.", `log(#node.tags)`),
			},
			Methods: []Function{
				function("getParent", "The same as `parent`.", `log(node:getParent())`).returns(Node.OrNil()),
				function("getparent", "Another spelling of `getParent`.", `log(node:getparent())`).returns(Node.OrNil()),
				function("children", "The nodes directly below, enabled or not, in scene order.",
					`for _, child in ipairs(node:children()) do child.visible = false end`).returns(nodeList),
				function("getChild", "The first child of that name, or nil.", `log(node:getChild("Lid"))`, name).returns(Node.OrNil()),
				function("getchild", "Another spelling of `getChild`.", `log(node:getchild("Lid"))`, name).returns(Node.OrNil()),
				function("find", "The first descendant of that name in scene order, enabled or not, or nil.", `log(node:find("Hinge"))`, name).returns(Node.OrNil()),
				function("setParent", "Puts the node under another, or for nil at the top of the scene.",
					`find("Eye"):setParent(node, {keepWorld = false})`, arg("parent", Node.OrNil()), keepWorld),
				function("addTag", "Gives the node a tag, unless it has it.", `node:addTag("loot")`, tag),
				function("removeTag", "Takes a tag away, if the node has it.", `node:removeTag("loot")`, tag),
				function("hasTag", "Whether the node has a tag.", `assert(find("Player"):hasTag("hero"))`, tag).returns(Boolean),
			},
		}},
	}
}
