package vm

import (
	"reflect"
	"unsafe"
	"weak"

	lua "github.com/yuin/gopher-lua"

	heap "github.com/bulkhead-engine/bulkhead/scripthost/internal/memory"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// Keeper numbers a script, from 1 to MaxKeeper.
type Keeper uint16

// The keepers that are no script, and the last that is one.
const (
	Nobody    Keeper = 0
	MaxKeeper Keeper = 1<<14 - 1
)

// An object's mark is zero until it is met, and then its keeper with markSeen.
const (
	markSeen = 1 << 14
	// markSettled says that the object's cost is no longer up for sharing.
	markSettled = 1 << 15
)

// What things cost in the heap, in bytes. The maps' are averages over their load.
const (
	slotBytes     = int(unsafe.Sizeof(lua.LNil))
	numberBytes   = 8
	mapEntryBytes = 52
	leastMapBytes = 336
	// A string shorter than this is counted for each reference, and not marked.
	shortString = 32
)

// stretch is how many of a table's slots are counted at once, which keeps the census's own stack short.
const stretch = 256

// Census walks all that scripts can reach, and adds up what each keeps. It has a
// stack of its own, so no depth of nesting can overflow Go's.
//
// A thing that two scripts reach is counted once, half for each. A root, and a
// function that was made in a script's globals, count wholly for their own script.
type Census struct {
	tally

	state   *State
	marks   heap.Marks
	pending []visit
	// now is the visit in progress.
	now      visit
	packages map[string]bool
	plans    map[reflect.Type]plan

	// values counts the values met, in tables, on stacks and elsewhere.
	values int
	// untidy holds the tables that are mostly dead keys or empty slots.
	untidy []*tableLayout
	// onValue, if not nil, hears of every value held.
	onValue func(held lua.LValue)
}

// visit is an object whose contents are yet to be counted.
type visit struct {
	object unsafe.Pointer
	// shape is the object's type, or nil for a table.
	shape  reflect.Type
	keeper Keeper
	// first is the keeper that has already been charged for the object, if any.
	first Keeper
	// done is how many of a table's slots have been counted.
	done int
}

// tally is what a census found.
type tally struct {
	// kept is in bytes, by keeper.
	kept []int
	// lent holds, by keeper, its functions that others reach.
	lent map[Keeper][]weak.Pointer[lua.LFunction]
	// swept is how many dead keys and empty slots were then removed.
	swept int
}

func (t *tally) total() int {
	total := 0
	for _, bytes := range t.kept[1:] {
		total += bytes
	}
	return total
}

// most returns who keeps most, were the running script given what it asks for.
func (t *tally) most(running Keeper, asked int) (Keeper, int) {
	hoarder, most := running, 0
	if running != Nobody {
		most = t.kept[running] + asked
	}
	for keeper := 1; keeper < len(t.kept); keeper++ {
		if t.kept[keeper] > most {
			hoarder, most = Keeper(keeper), t.kept[keeper]
		}
	}
	return hoarder, most
}

// takeCensus counts the stacks in use for the running script.
func (s *State) takeCensus(running Keeper, onValue func(lua.LValue)) *Census {
	census := &Census{state: s, onValue: onValue, packages: map[string]bool{}, plans: map[reflect.Type]plan{}}
	census.kept = make([]int, running+1)
	census.lent = map[Keeper][]weak.Pointer[lua.LFunction]{}
	census.Enter(reflect.TypeFor[State]())
	census.Enter(reflect.TypeFor[lua.LState]())
	census.Enter(reflect.TypeFor[machine.Thread]())
	census.Avoid(reflect.TypeFor[State](), reflect.TypeFor[Chunk](), reflect.TypeFor[machine.Machine](),
		reflect.TypeFor[machine.Function](), reflect.TypeFor[lua.Global](), reflect.TypeFor[lua.FunctionProto]())

	census.Root(Nobody, s.shared)
	census.drain()
	census.Root(running, s.main)
	census.Root(running, s.machine.Running())
	if s.memory.keepers != nil {
		s.memory.keepers.Declare(census)
	}
	census.drain()
	return census
}

// Root counts a pointer's target and all that it reaches for one keeper, whoever
// else reaches it. An environment brings its globals.
func (c *Census) Root(keeper Keeper, pointer any) {
	root := reflect.ValueOf(pointer)
	if root.IsNil() {
		return
	}
	c.grow(keeper)
	mark := c.marks.At(root.UnsafePointer())
	if *mark != 0 {
		return
	}
	*mark = uint16(keeper) | markSeen | markSettled
	pending := visit{object: root.UnsafePointer(), shape: root.Type().Elem(), keeper: keeper}
	switch pointer := pointer.(type) {
	case *lua.LTable:
		pending.shape = nil
	case *Environment:
		c.Root(keeper, pointer.globals)
	}
	c.pending = append(c.pending, pending)
}

// Hold counts what a value of any Go type reaches for a keeper, who may share it
// with others. Call it only once every root has been given.
func (c *Census) Hold(keeper Keeper, held any) {
	c.grow(keeper)
	c.drain()
	c.now = visit{keeper: keeper}
	c.scan(reflect.ValueOf(held))
}

func (c *Census) grow(keeper Keeper) {
	if missing := int(keeper) + 1 - len(c.kept); missing > 0 {
		c.kept = append(c.kept, make([]int, missing)...)
	}
}

func (c *Census) drain() {
	for len(c.pending) > 0 {
		last := len(c.pending) - 1
		c.now = c.pending[last]
		c.pending = c.pending[:last]
		switch c.now.shape {
		case nil:
			c.table((*tableLayout)(c.now.object))
		case reflect.TypeFor[lua.Upvalue]():
			// Its other fields lead to the whole stack that it was once on.
			c.charge(c.now, int(c.now.shape.Size()))
			c.value((*lua.Upvalue)(c.now.object).Value())
		default:
			c.charge(c.now, int(c.now.shape.Size()))
			c.scan(reflect.NewAt(c.now.shape, c.now.object).Elem())
		}
	}
}

func (c *Census) charge(met visit, bytes int) {
	if met.first != Nobody {
		bytes /= 2
		c.kept[met.first] -= bytes
	}
	c.kept[met.keeper] += bytes
}

// claim marks an object as met by a keeper, and reports whether there is anything to count.
func (c *Census) claim(object unsafe.Pointer, keeper Keeper) (visit, bool) {
	mark := c.marks.At(object)
	first := Keeper(*mark) & MaxKeeper
	switch {
	case *mark == 0:
		*mark = uint16(keeper) | markSeen
	case *mark&markSettled != 0 || first == keeper || first == Nobody || keeper == Nobody:
		return visit{}, false
	default:
		*mark |= markSettled
	}
	return visit{object: object, keeper: keeper, first: first}, true
}

func (c *Census) meet(object unsafe.Pointer, shape reflect.Type, keeper Keeper) {
	if met, fresh := c.claim(object, keeper); fresh {
		met.shape = shape
		c.pending = append(c.pending, met)
	}
}

func (c *Census) value(held lua.LValue) {
	if held == nil || machine.IsNil(held) {
		return
	}
	c.values++
	if c.onValue != nil {
		c.onValue(held)
	}
	c.follow(held)
}

func (c *Census) follow(held lua.LValue) {
	switch held := held.(type) {
	case lua.LBool:
	case lua.LNumber:
		c.charge(c.now, numberBytes)
	case lua.LString:
		c.text(string(held))
	case *lua.LTable:
		c.meet(unsafe.Pointer(held), nil, c.now.keeper)
	case *lua.LFunction:
		c.function(held)
	default:
		c.boxed(reflect.ValueOf(held))
	}
}

func (c *Census) text(text string) {
	c.charge(c.now, int(unsafe.Sizeof(text)))
	if len(text) < shortString {
		c.charge(c.now, len(text))
	} else if met, fresh := c.claim(unsafe.Pointer(unsafe.StringData(text)), c.now.keeper); fresh {
		c.charge(met, len(text))
	}
}

// function counts a function, and so its upvalues, for the script that made it.
func (c *Census) function(function *lua.LFunction) {
	keeper := c.now.keeper
	if function.Env != nil {
		maker := Keeper(*c.marks.At(unsafe.Pointer(function.Env))) & MaxKeeper
		if maker != Nobody && maker != keeper && c.state.environments[function.Env] != nil {
			c.lent[maker] = append(c.lent[maker], weak.Make(function))
			keeper = maker
		}
	}
	c.meet(unsafe.Pointer(function), reflect.TypeFor[lua.LFunction](), keeper)
}

// table counts a stretch of a table, and leaves the rest for after what that reaches.
func (c *Census) table(table *tableLayout) {
	if c.now.done == 0 {
		c.charge(c.now, int(unsafe.Sizeof(*table))+(cap(table.array)+cap(table.keys))*slotBytes+
			mapBytes(table.strdict)+mapBytes(table.dict)+mapBytes(table.k2i))
		if table.untidy() && c.now.first == Nobody {
			c.untidy = append(c.untidy, table)
		}
		c.value(table.Metatable)
	}
	end := len(table.array) + len(table.keys)
	if end > c.now.done+stretch {
		end = c.now.done + stretch
		rest := c.now
		rest.done = end
		c.pending = append(c.pending, rest)
	}
	for place := c.now.done; place < end; place++ {
		if place < len(table.array) {
			c.value(table.array[place])
			continue
		}
		// Dead keys take memory too, and the maps' order would make sharing differ from run to run.
		key := table.keys[place-len(table.array)]
		c.follow(key)
		c.value(table.field(key))
	}
}

func mapBytes[Key comparable, Value any](entries map[Key]Value) int {
	if len(entries) == 0 {
		return 0
	}
	return max(len(entries)*mapEntryBytes, leastMapBytes)
}

// reclaim empties the locals and globals behind the functions of a stopped
// script that others still hold, since those would keep its hoard alive.
func reclaim(functions []weak.Pointer[lua.LFunction]) {
	for _, pointer := range functions {
		function := pointer.Value()
		if function == nil {
			continue
		}
		for _, upvalue := range function.Upvalues {
			if upvalue != nil && upvalue.IsClosed() {
				upvalue.SetValue(lua.LNil)
			}
		}
		*(*tableLayout)(unsafe.Pointer(function.Env)) = tableLayout{Metatable: function.Env.Metatable}
	}
}
