package scripts

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Service is a table of Lua functions that the host carries out.
type Service struct {
	service.Table

	effort effort
}

func (d *Director) services() []protocol.Service {
	var services []protocol.Service
	for index := range d.Services {
		services = append(services, protocol.Service{Functions: d.Services[index].Declarations()})
	}
	for _, slot := range d.Plugins.Slots() {
		services = append(services, protocol.Service{Slot: slot.Name(), Functions: slot.Manifest().Functions})
	}
	return services
}

// call routes a script's call to the host's own function or to a plugin's.
func (g *group) call(call *wire.Call) wire.Reply {
	for _, run := range call.Ended {
		g.endRun(run)
	}
	call.Ended = nil
	if err := cmp.Or(g.mayAskApart(call), g.mayAsk(call)); err != nil {
		return wire.NewReply(nil, err)
	}
	if call.Function == protocol.CallCreateObject {
		return wire.NewReply(g.createObject(call.Arguments))
	}
	if call.Function == protocol.CallRoom {
		return wire.NewReply(g.callRoom(call.Arguments))
	}
	if offered, function := g.director.offered(call.Function); function != nil {
		return wire.NewReply(g.callHost(offered, function, call.Arguments))
	}
	return g.callPlugin(call)
}

// offered returns one of the host's own functions and its table, or nil.
func (d *Director) offered(name string) (*Service, *service.Function) {
	for index := range d.Services {
		offered := &d.Services[index]
		for index := range offered.Functions {
			if function := &offered.Functions[index]; function.Name == name {
				return offered, function
			}
		}
	}
	return nil, nil
}

// callHost returns one value for each declared result, and then the warnings,
// which the script process logs at the line that called.
func (g *group) callHost(offered *Service, function *service.Function, arguments []value.Value) ([]value.Value, error) {
	if function.Right != "" && !g.config.Allows(function.Right) {
		return nil, g.lacksRight(function.Right)
	}
	checked, err := function.Bind(arguments)
	if err != nil {
		return nil, err
	}
	who, limit := caller{g, g.source(g.calling)}, g.budget+stallLimit
	admitted := offered.effort.admit(who, turn{g.pass.Frame, g.pass.Stage}, g.pass.Time, limit)
	if g.director.Tape.Happens(replay.Topic{What: "refusal", Whose: function.Name}, !admitted) {
		return nil, fmt.Errorf("this script kept `%s` busy past its limit of %d ms in one pass, and is refused for %d s; spread the work over several frames",
			offered.Name, limit.Milliseconds(), barredFor)
	}
	call := service.Call{Group: g.config, Arguments: checked, MayChange: g.mayChange, Answerer: g.answerer}
	began := time.Now()
	results, err := g.carryOut(function, &call)
	offered.effort.served[who] += time.Since(began)

	answer := make([]value.Value, len(function.Results))
	copy(answer, results)
	for _, warning := range call.Warnings {
		answer = append(answer, value.String(warning))
	}
	return answer, err
}

// carryOut runs one of the host's functions. A fault in it fails the script's call, and the game goes on.
func (g *group) carryOut(function *service.Function, call *service.Call) (results []value.Value, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the engine has a fault in `%s`: %v", function.Name, fault)
			g.director.Book.Add(logbook.Entry{Level: zerolog.ErrorLevel, Message: err.Error(), Trace: string(debug.Stack())})
		}
	}()
	return function.Run(call)
}

func (g *group) answerer(function value.Value) func(...value.Value) {
	epoch := g.callers.epoch
	return func(arguments ...value.Value) {
		if function.Kind() == value.KindFunction && epoch == g.callers.epoch {
			g.tell(protocol.Event{Kind: protocol.EventCallback, Ticket: function.Ticket(), Data: value.List(arguments...)})
			g.tell(protocol.Event{Kind: protocol.EventCallbackDropped, Ticket: function.Ticket()})
		}
	}
}

func (g *group) lacksRight(right string) error {
	listed := strings.Join(g.config.Allow, ", ")
	if listed == "" {
		listed = "nothing"
	}
	return fmt.Errorf("the script group %s may not do this: it needs %q in its `allow`, which lists %s", g.config.Name, right, listed)
}
