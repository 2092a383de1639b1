package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

var _ sdk.Subscriber = (*Plugin)(nil)

// ItemChanged implements sdk.Subscriber. Every kind of item hears of every key, with
// nil for one of another kind, since a key that is published again may change its kind.
func (p *Plugin) ItemChanged(slot, key string, published item.Item) {
	field, _ := published.(*item.Field)
	p.fieldChanged(slot, key, field)
	solids, _ := published.(*item.Obstacles)
	p.obstaclesChanged(slot, key, solids)
}
