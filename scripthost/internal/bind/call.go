package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// What refusals say is accepted.
const (
	vectorLike   = "a vec3, a node, or a table of x, y and z"
	finiteNumber = "a finite number within ±1e18"
	finiteVector = "a vec3 of finite numbers within ±1e18"
)

// signature is a bound function's declaration.
type signature struct {
	bindings *Bindings
	name     string
	params   []api.Param
	// selfCount is 1 for a method.
	selfCount int
	// player is the number of the local player whose table the function is in, or 0.
	player int
}

// call is one call of a built-in function. Its readers take the place of a
// declared parameter, from 0 and without self, and raise on a wrong argument.
type call struct {
	thread *lua.LState
	*signature
}

func (c call) self() lua.LValue {
	return c.thread.Get(1)
}

func (c call) count() int {
	return c.thread.GetTop() - c.selfCount
}

func (c call) argument(place int) lua.LValue {
	return c.thread.Get(c.selfCount + place + 1)
}

func (c call) given(place int) bool {
	return c.argument(place) != lua.LNil
}

func (c call) refuse(place int, accepted string) {
	vm.Raise(c.thread, "%s: `%s = %s` is not accepted; it takes %s", c.name, c.params[place].Name, vm.Spell(c.argument(place)), accepted)
}

func (c call) check(err error) {
	if err != nil {
		vm.Raise(c.thread, "%s: %v", c.name, err)
	}
}

func argumentAs[T lua.LValue](c call, place int, accepted string) T {
	held, ok := c.argument(place).(T)
	if !ok {
		c.refuse(place, accepted)
	}
	return held
}

func (c call) number(place int) float64 {
	return float64(argumentAs[lua.LNumber](c, place, "a number"))
}

func (c call) text(place int) string {
	return string(argumentAs[lua.LString](c, place, "a string"))
}

func (c call) flag(place int) bool {
	return bool(argumentAs[lua.LBool](c, place, "true or false"))
}

func (c call) callback(place int) *lua.LFunction {
	return argumentAs[*lua.LFunction](c, place, "a function")
}

func (c call) node(place int) value.Node {
	return argumentAs[*handle.Node](c, place, "a node").Live(c.thread)
}

func (c call) vector(place int) geom.Vec3 {
	components, ok := c.bindings.VectorLike(c.thread, c.argument(place))
	if !ok {
		c.refuse(place, vectorLike)
	}
	return components
}

// options reads an options table through its declaration. Nil counts as an empty one.
func (c call) options(place int) decl.Values {
	param := &c.params[place]
	wanted := decl.TableOf(param.Options...)
	checked, err := decl.Check(param.Options, c.bindings.FromLua(c.thread, c.name, param.Name, &wanted, c.argument(place)))
	c.check(err)
	return checked
}

// result pushes one result, for a body to return.
func (c call) result(held lua.LValue) int {
	c.thread.Push(held)
	return 1
}

func (c call) origin() protocol.Origin {
	return c.bindings.Scheduler.Origin(vm.Caller(c.thread))
}

// queue asks the host for a change after the pass, in the caller's name.
func (c call) queue(command protocol.Command) {
	command.Origin = c.origin()
	command.Owner = c.bindings.Scheduler.Current().Node
	command.Setup = c.bindings.Scheduler.InSetup()
	c.check(c.bindings.Host.Queue(&command))
}
