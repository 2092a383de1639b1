// The impostor stands in for a script host that has been taken over. The text
// of the first script that it is sent says how it answers every pass.
package main

import (
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"syscall"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

func main() {
	control.Serve(control.Handle(protocol.MethodConfigure, func(protocol.Config) (protocol.Ready, error) {
		child, err := control.Join()
		if err != nil {
			return protocol.Ready{}, err
		}
		thread := make(chan int)
		go func() {
			runtime.LockOSThread()
			thread <- syscall.Gettid()
			serve(child)
		}()
		return protocol.Ready{Thread: <-thread}, nil
	}))
}

func serve(child *control.Child) {
	var encoder wire.Encoder
	var pass protocol.Pass
	fault := ""
	for {
		message, err := child.Host.Receive()
		if err != nil {
			return
		}
		kind, body := wire.Open(message)
		if kind == wire.KindAttach {
			_, err := child.Attach(&body)
			_ = child.Host.Send(wire.NewReply(nil, err).Encode(&encoder))
			continue
		}
		if kind == protocol.KindPass && pass.Decode(&body) == nil && len(pass.Sources) > 0 {
			fault = strings.TrimSpace(pass.Sources[0].Text)
		}
		_ = child.Host.Send(answer(fault, child, &encoder))
	}
}

func answer(fault string, child *control.Child, encoder *wire.Encoder) []byte {
	first := child.World.Node(1)
	move := protocol.PoseWrite{Node: first, Parts: protocol.PartPosition, Position: geom.V(5, 5, 5)}
	result := protocol.Result{Wants: 1 << protocol.StageUpdate, Poses: []protocol.PoseWrite{move}}
	switch fault {
	case "noise":
		noise := make([]byte, 1<<16)
		_, _ = rand.NewChaCha8([32]byte{1}).Read(noise)
		noise[0] = byte(protocol.KindResult)
		return noise
	case "empty":
		return nil
	case "cut":
		return result.Encode(encoder)[:20]
	case "nan":
		result.Poses = append(result.Poses, protocol.PoseWrite{Node: first, Position: geom.V(math.NaN(), 0, 0)})
	case "command":
		result.Commands = []protocol.Command{{Kind: 255}}
	case "boast":
		result.Busy = math.MaxInt64
		result.Costs = protocol.Costs{
			Scripts: []protocol.ScriptCost{{Script: 1, Spent: math.MaxInt64}, {Script: 1, Spent: -1}, {Script: 1<<32 + 1, Spent: 1}},
			Calls:   []protocol.CallCost{{Script: 1, Function: "\x1b[2J", Spent: math.MaxInt64}, {Script: 99}},
			Stacks: []protocol.Stack{
				{Lines: []protocol.StackLine{{Origin: protocol.Origin{Script: 1}, Function: "\x1b[2J\n"}, {}}, Spent: math.MaxInt64},
			},
		}
	case "overrun":
		return (&protocol.Overrun{}).Encode(encoder)
	case "spin":
		child.Host.Signals()[protocol.SignalRunning].Store(1)
		for {
			continue
		}
	case "stale":
		result.Poses[0].Node.Generation++
		result.Vectors = []protocol.VectorWrite{{Node: value.Node{Index: math.MaxUint32}, Property: protocol.PropertyScale}}
		result.Commands = []protocol.Command{{Kind: protocol.CommandDestroy}, {Kind: protocol.CommandDestroy, Node: result.Vectors[0].Node}}
	}
	return result.Encode(encoder)
}
