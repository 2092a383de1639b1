package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// shortestPeriod keeps a repeating timer's next beat after its last. It is far below any frame.
const shortestPeriod = 1e-6

// timer is a timer as Lua holds it.
type timer struct {
	object.Header
	task *instance.Task
}

func (b *Bindings) bindTimers() {
	class := object.NewClass("timer", "userdata")
	start := func(name string, begin func(call call, owner *instance.Instance, seconds float64, body *lua.LFunction) *instance.Task) {
		b.function(name, func(call call) int {
			task := begin(call, b.Scheduler.Acting(), call.quantity(0, "seconds"), call.callback(1))
			return call.result(timer{class.Header(), task})
		})
	}
	start("after", func(_ call, owner *instance.Instance, seconds float64, body *lua.LFunction) *instance.Task {
		return b.Scheduler.After(owner, seconds, body)
	})
	start("every", func(_ call, owner *instance.Instance, seconds float64, body *lua.LFunction) *instance.Task {
		return b.Scheduler.Every(owner, max(seconds, shortestPeriod), body)
	})
	start("tween", func(call call, owner *instance.Instance, seconds float64, body *lua.LFunction) *instance.Task {
		return b.Scheduler.Tween(owner, seconds, body, easing(call, 2))
	})
	b.method(class, "cancel", func(call call) int {
		self, _ := call.self().(timer)
		b.Scheduler.Cancel(self.task)
		return 0
	})
}

func easing(call call, place int) func(progress float64) float64 {
	name := "linear"
	if call.given(place) {
		name = call.text(place)
	}
	switch name {
	case "linear":
		return func(progress float64) float64 { return progress }
	case "smooth":
		return func(progress float64) float64 { return progress * progress * (3 - 2*progress) }
	case "in":
		return func(progress float64) float64 { return progress * progress }
	case "out":
		return func(progress float64) float64 { return progress * (2 - progress) }
	default:
		call.refuse(place, `"linear", "smooth", "in" or "out"`+decl.DidYouMean(name, []string{"linear", "smooth", "in", "out"}))
		return nil
	}
}
