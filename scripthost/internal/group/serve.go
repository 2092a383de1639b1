package group

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Serve answers the host until the link fails. The error is shm.ErrClosed if the host has gone.
func (g *Group) Serve(child *control.Child) error {
	for {
		request, err := child.Host.Receive()
		if err != nil {
			return err
		}
		answer, err := g.answer(child, request)
		if err != nil {
			return err
		}
		if err := child.Host.Send(answer); err != nil {
			return err
		}
	}
}

func (g *Group) answer(child *control.Child, request []byte) ([]byte, error) {
	kind, body := wire.Open(request)
	switch kind {
	case protocol.KindPass:
		return g.Pass(&body)
	case protocol.KindWeigh:
		var weights protocol.Weights
		for _, kept := range g.bindings.State.Weigh() {
			weights = append(weights, uint64(kept))
		}
		return weights.Encode(&g.encoder), nil
	case wire.KindAttach:
		_, err := child.Attach(&body)
		return wire.NewReply(nil, err).Encode(&g.encoder), nil
	default:
		return nil, fmt.Errorf("the host sent a message of the unknown kind %d", kind)
	}
}
