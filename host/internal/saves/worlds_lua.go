package saves

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (w *Worlds) functions() []service.Function {
	name := []decl.Field{{Name: "name", Type: decl.String(), Doc: "Spelled as a slot's is. Worlds and slots do not share names."}}
	return []service.Function{
		{Right: Right, Run: w.luaSave, Function: decl.Function{
			Name: "save.world", Doc: "Saves every node and every plugin's state, such as dug terrain and felled trees, when this frame has ended. Lua's variables are not saved.",
			Example: `if input.pressed("f5") then save.world("quick") end`, Params: name,
		}},
		{Right: Right, Run: w.luaLoad, Function: decl.Function{
			Name: "save.loadWorld", Doc: "Goes back to a saved world when this frame has ended. Every script then starts again, with `script.restarted` true. It needs the right `scene` too.",
			Example: `if input.pressed("f9") then assert(save.loadWorld("quick")) end`, Params: name, Results: service.OutcomeFields(),
		}},
		{Run: w.luaNames, Function: decl.Function{
			Name: "save.worlds", Doc: "The names of the worlds that have been saved, in order.", ReadOnly: true,
			Example: `for _, name in ipairs(save.worlds()) do log(name) end`,
			Results: []decl.Field{{Name: "names", Type: decl.ListOf(decl.String())}},
		}},
		{Right: Right, Run: w.luaDelete, Function: decl.Function{
			Name: "save.deleteWorld", Doc: "Removes a saved world's file.",
			Example: `save.deleteWorld("quick")`, Params: name,
			Results: []decl.Field{{Name: "existed", Type: decl.Bool(), Doc: "False if there was no such world."}},
		}},
	}
}

func namedWorld(call *service.Call) (string, error) {
	return worldFile(call.Group.Name, call.Arguments.Get("name").Text())
}

func (w *Worlds) luaSave(call *service.Call) ([]value.Value, error) {
	file, err := namedWorld(call)
	if err != nil {
		return nil, err
	}
	return nil, w.askSave(file)
}

func (w *Worlds) luaLoad(call *service.Call) ([]value.Value, error) {
	if !call.Group.Allows(protocol.RightScene) {
		return nil, fmt.Errorf("the script group %s may not do this: it needs %q in its `allow`", call.Group.Name, protocol.RightScene)
	}
	file, err := namedWorld(call)
	if err != nil {
		return nil, err
	}
	return service.Outcome(w.askLoad(file)), nil
}

func (w *Worlds) luaNames(call *service.Call) ([]value.Value, error) {
	return []value.Value{service.List(w.names(call.Group.Name), value.String)}, nil
}

func (w *Worlds) luaDelete(call *service.Call) ([]value.Value, error) {
	file, err := namedWorld(call)
	if err != nil {
		return nil, err
	}
	existed, err := w.remove(file)
	return []value.Value{value.Bool(existed)}, err
}
