package saves

import (
	"cmp"
	"path"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Right is what a group's `allow` lists to let it write saves and user:// files.
const Right = "save"

// Table returns Lua's `save`.
func (s *Store) Table() service.Table {
	return service.Table{
		Name:      "save",
		Doc:       "Values and worlds that last from one game to the next. Each script group has its own.",
		Functions: slices.Concat(s.valueFunctions(), s.slotFunctions(), s.worlds.functions()),
	}
}

func (s *Store) valueFunctions() []service.Function {
	key := decl.Field{Name: "key", Type: decl.String()}
	found := []decl.Field{{Name: "value", Type: decl.Data(), Optional: true}}
	wait := decl.Field{Name: "wait", Type: decl.Bool(), Default: value.Bool(false), Doc: "Holds the frame until the files are on the disk."}
	return []service.Function{
		{Right: Right, Run: s.luaSet, Function: decl.Function{
			Name: "save.set", Doc: "Stores a copy of a value in the current slot; nil removes the key.",
			Example: `save.set("checkpoint", { at = node.pos, coins = 12 })`,
			Params:  []decl.Field{key, {Name: "value", Type: decl.Data(), Optional: true, Doc: "A number, string, boolean or vector, or tables of them."}},
		}},
		{Run: s.luaGet, Function: decl.Function{
			Name: "save.get", Doc: "A copy of a value in the current slot, or `default` if the key is not there.", ReadOnly: true,
			Example: `log("best", save.get("best", 0))`,
			Params:  []decl.Field{key, {Name: "default", Type: decl.Data(), Optional: true}}, Results: found,
		}},
		{Run: s.luaPeek, Function: decl.Function{
			Name: "save.peek", Doc: "Reads a value from any slot without making that slot current.", ReadOnly: true,
			Example: `log(save.peek("chapter", "autosave"))`,
			Params:  []decl.Field{key, {Name: "slot", Type: decl.String(), Optional: true, Doc: "The current one if left out."}}, Results: found,
		}},
		{Right: Right, Run: s.luaDelete, Function: decl.Function{
			Name: "save.delete", Doc: "Removes a key from the current slot.",
			Example: `save.delete("checkpoint")`, Params: []decl.Field{key},
		}},
		{Right: Right, Run: s.luaFlush, Function: decl.Function{
			Name: "save.flush", Doc: "Writes the changed slots now, as happens anyway every few seconds and when the game ends.",
			Example: `assert(save.flush({ wait = true }))`,
			Params:  []decl.Field{{Name: "options", Type: decl.TableOf(wait), Optional: true}}, Results: service.OutcomeFields(),
		}},
	}
}

func (s *Store) slotFunctions() []service.Function {
	existed := []decl.Field{{Name: "existed", Type: decl.Bool(), Doc: "False if there was no such slot, and nothing changed."}}
	return []service.Function{
		{Run: s.luaSlot, Function: decl.Function{
			Name: "save.slot", Doc: "Makes a slot current for the whole group, if one is named, and returns the current one's name.",
			Example: `save.slot("Profile 2")`,
			Params:  []decl.Field{{Name: "name", Type: decl.String(), Optional: true, Doc: "A game starts in `default`."}},
			Results: []decl.Field{{Name: "current", Type: decl.String()}},
		}},
		{Run: s.luaSlots, Function: decl.Function{
			Name: "save.slots", Doc: "The names of the slots that have been saved to, in order.", ReadOnly: true,
			Example: `for _, name in ipairs(save.slots()) do log(name) end`,
			Results: []decl.Field{{Name: "names", Type: decl.ListOf(decl.String())}},
		}},
		{Right: Right, Run: s.luaDeleteSlot, Function: decl.Function{
			Name: "save.deleteSlot", Doc: "Removes a slot and its file.",
			Example: `save.deleteSlot("autosave")`,
			Params:  []decl.Field{{Name: "name", Type: decl.String()}}, Results: existed,
		}},
		{Right: Right, Run: s.luaCopySlot, Function: decl.Function{
			Name: "save.copySlot", Doc: "Replaces one slot with a copy of another.",
			Example: `save.copySlot(save.slot(), "backup")`,
			Params:  []decl.Field{{Name: "from", Type: decl.String()}, {Name: "to", Type: decl.String()}}, Results: existed,
		}},
	}
}

func (s *Store) slotOf(call *service.Call) string {
	return cmp.Or(s.current[call.Group.Name], defaultSlot)
}

func (s *Store) luaSet(call *service.Call) ([]value.Value, error) {
	return nil, s.set(call.Group.Name, s.slotOf(call), call.Arguments.Get("key").Text(), call.Arguments.Get("value"))
}

func (s *Store) luaDelete(call *service.Call) ([]value.Value, error) {
	return nil, s.set(call.Group.Name, s.slotOf(call), call.Arguments.Get("key").Text(), value.Value{})
}

func (s *Store) luaGet(call *service.Call) ([]value.Value, error) {
	held, err := s.get(call.Group.Name, s.slotOf(call), call.Arguments.Get("key").Text())
	if held.IsNil() {
		held = call.Arguments.Get("default")
	}
	return []value.Value{held}, err
}

func (s *Store) luaPeek(call *service.Call) ([]value.Value, error) {
	name := s.slotOf(call)
	if call.Arguments.Has("slot") {
		name = call.Arguments.Get("slot").Text()
	}
	held, err := s.get(call.Group.Name, name, call.Arguments.Get("key").Text())
	return []value.Value{held}, err
}

func (s *Store) luaFlush(call *service.Call) ([]value.Value, error) {
	if call.Arguments.Table("options").Get("wait").Bool() {
		return service.Outcome(s.flush(path.Join(Folder, call.Group.Name))), nil
	}
	select {
	case s.flushSoon <- struct{}{}:
	default:
	}
	return service.Outcome(nil), nil
}

func (s *Store) luaSlot(call *service.Call) ([]value.Value, error) {
	if call.Arguments.Has("name") {
		name := call.Arguments.Get("name").Text()
		if _, err := fileOf(call.Group.Name, name); err != nil {
			return nil, err
		}
		s.current[call.Group.Name] = name
	}
	return []value.Value{value.String(s.slotOf(call))}, nil
}

func (s *Store) luaSlots(call *service.Call) ([]value.Value, error) {
	s.memory.Lock()
	defer s.memory.Unlock()
	names, err := s.names(call.Group.Name)
	return []value.Value{service.List(names, value.String)}, err
}

func (s *Store) luaDeleteSlot(call *service.Call) ([]value.Value, error) {
	existed, err := s.remove(call.Group.Name, call.Arguments.Get("name").Text())
	return []value.Value{value.Bool(existed)}, err
}

func (s *Store) luaCopySlot(call *service.Call) ([]value.Value, error) {
	existed, err := s.duplicate(call.Group.Name, call.Arguments.Get("from").Text(), call.Arguments.Get("to").Text())
	return []value.Value{value.Bool(existed)}, err
}
