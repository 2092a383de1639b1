package api

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// RemoteHandlers is the global whose functions net.rpc calls.
const RemoteHandlers = "onRpc"

func net() Area {
	how := options(
		decl.Field{Name: "to", Type: decl.OneOf(decl.Integer(), decl.String()), Optional: true, Doc: "On the server: the slot or the id of the one player to call."},
		decl.Field{Name: "withInput", Type: decl.Bool(), Default: value.Bool(false), Doc: "On a player's side: whether it waits until the server takes the input that it was made with."})
	return Area{
		Name: "net",
		Doc:  "Calls between the server of a room and its players.",
		Globals: []Field{
			writable(RemoteHandlers, "table<string, fun(args: any, sender: integer)>", "The script's handlers of `net.rpc`, by name; `sender` is a player's slot, or 0 for the server.",
				`function onRpc.ring(args, sender) log(args.times, sender) end`),
		},
		Tables: []Table{{
			Name: "net",
			Doc:  "This side of a room.",
			Functions: []Function{
				function("role", "Which side this is: offline, server or client.", `log(net.role())`).returns(String),
				function("rpc", "Calls `onRpc[name]` on the other side, or offline on this one, with up to 1 KB of plain data in four levels.",
					`net.rpc("ring", { times = 2 })`, arg("name", String), optional("args", Any), how).outcome(),
			},
		}},
	}
}
