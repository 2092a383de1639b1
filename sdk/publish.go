package sdk

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Subscriber is a plugin that uses the ground and the obstacles that others publish.
type Subscriber interface {
	// ItemChanged reports what the plugin in a slot now publishes under a key: nil
	// if it withdrew it. It comes before the next phase or answer, and a process
	// that has just started hears of everything. The item is the subscriber's to keep.
	ItemChanged(slot, key string, published item.Item)
}

// Publish offers an item under a key of the plugin's choosing, in place of any
// earlier one. The item is copied, so its memory can be used again at once. The
// error says what is wrong with it.
//
// The host gets all that was published during a phase, or during a call that is
// not read-only, as that ends. It keeps the items if the plugin dies. Those that
// the next process does not publish again are withdrawn after its first tick,
// or if they are drawn, after its first View that is not [ViewStep.Unfinished].
func (e *Engine) Publish(key string, published item.Item) error {
	data, err := item.Encode(published)
	if err == nil && len(data) > wire.MaxItemBytes {
		err = fmt.Errorf("it takes %d bytes, and the most is %d", len(data), wire.MaxItemBytes)
	}
	if err != nil {
		return fmt.Errorf("publishing %q: %w", key, err)
	}
	e.notices = append(e.notices, wire.Notice{Key: key, Data: data})
	return nil
}

// Withdraw takes back what was published under a key, if anything was.
func (e *Engine) Withdraw(key string) {
	e.notices = append(e.notices, wire.Notice{Key: key})
}

// Unfinished says that the plugin has more to show from this eye, and left it
// for later frames. A screenshot waits until no plugin says so.
func (s *ViewStep) Unfinished() {
	s.outcome.Unfinished = true
}

// flushNotices hands the host what has been published. The host must be waiting for an answer.
func (s *server) flushNotices() error {
	host := s.links[0]
	for pending := s.engine.notices; len(pending) > 0; {
		count := wire.Batch(pending)
		if err := host.Send(wire.EncodeNotices(&s.encoder, wire.KindPublish, pending[:count])); err != nil {
			return err
		}
		if _, err := host.Receive(); err != nil {
			return err
		}
		pending = pending[count:]
	}
	clear(s.engine.notices)
	s.engine.notices = s.engine.notices[:0]
	return nil
}

// takeDelivery carries out a KindDeliver.
func (s *server) takeDelivery(body *wire.Decoder) error {
	notices, err := wire.DecodeNotices(body)
	subscriber, subscribes := s.plugin.(Subscriber)
	if err != nil || !subscribes {
		return err
	}
	s.catchUp()
	for _, notice := range notices {
		var published item.Item
		if len(notice.Data) > 0 {
			if published, err = item.Decode(notice.Data); err != nil && !errors.Is(err, item.ErrUnknown) {
				return err
			}
		}
		subscriber.ItemChanged(notice.Slot, notice.Key, published)
	}
	return nil
}
