package bind

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// A loan is a function among the arguments of a call.
type loan struct {
	ticket   uint32
	function *lua.LFunction
}

// lender gives tickets to the functions of the call whose arguments are being read.
type lender struct {
	lastTicket uint32
	loans      []loan
}

// Lend implements convert.Lender.
func (l *lender) Lend(function *lua.LFunction) value.Value {
	l.lastTicket++
	l.loans = append(l.loans, loan{l.lastTicket, function})
	return value.Function(l.lastTicket)
}

// sendChange makes a call that is not read-only. If it succeeds, the functions
// among its arguments are kept for the plugin to fire.
func (r *remote) sendChange(thread *lua.LState, loans []loan) ([]value.Value, error) {
	owner := r.Scheduler.Acting()
	request := r.request
	request.Ended = r.Scheduler.NewlyEnded()
	request.Script = wire.Script(r.Scheduler.RunOf(owner))
	for {
		results, err := r.Host.Call(r.slot, false, &request)
		if err == nil {
			for _, kept := range loans {
				r.Scheduler.Lend(owner, kept.ticket, kept.function)
			}
			return results, nil
		}
		sampling, asked := errors.AsType[*wire.Sampling](err)
		place := slices.IndexFunc(loans, func(held loan) bool { return asked && held.ticket == sampling.Ticket })
		if place < 0 {
			return nil, err
		}
		request.Arguments = r.sample(thread, request.Arguments, loans[place].function, sampling)
		loans = slices.Delete(loans, place, place+1)
	}
}

// sample returns new arguments, in which a function has given way to its results.
func (r *remote) sample(thread *lua.LState, arguments []value.Value, function *lua.LFunction, sampling *wire.Sampling) []value.Value {
	// The function may make this same call, which would write over the slice.
	held := value.List(slices.Clone(arguments)...)
	results := make([]value.Value, len(sampling.Points))
	data := decl.Data()
	for index, point := range sampling.Points {
		r.State.Poll(thread)
		thread.Push(function)
		thread.Push(lua.LNumber(point.X))
		thread.Push(lua.LNumber(point.Y))
		thread.Push(lua.LNumber(point.Z))
		thread.Call(3, 1)
		result := thread.Get(-1)
		thread.Pop(1)
		if result == lua.LNil {
			vm.Raise(thread, "%s: the function that it was given returned nothing for %s", r.declared.Name, value.Vector(point))
		}
		results[index] = r.FromLua(thread, r.declared.Name, "a result of the function", &data, result)
	}
	return held.Map(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindFunction && leaf.Ticket() == sampling.Ticket {
			return value.List(results...)
		}
		return leaf
	}).Items()
}
