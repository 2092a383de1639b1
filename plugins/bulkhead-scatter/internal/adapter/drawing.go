package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/scatter"
)

// leastShare is the smallest part of the budget that is worth a question to the ground.
const leastShare = 32

// keepViews shares a frame's budget among the fields that have props waiting, and reports whether any still do.
func (p *Plugin) keepViews(eye geom.Vec3) (unfinished bool) {
	p.catchUp()
	waiting := 0
	for _, each := range p.fields {
		if each.present() {
			if each.view.Move(each.shownFrame().fromWorld(eye)); each.view.Busy() {
				waiting++
			}
		}
	}
	p.turn++
	budget := p.budget
	for place := range p.fields {
		each := p.fields[(p.turn+place)%len(p.fields)]
		if !each.present() {
			continue
		}
		share := 0
		if each.view.Busy() {
			share = min(budget, max(budget/waiting, leastShare))
			waiting--
		}
		budget -= share - each.view.Settle(share)
		unfinished = unfinished || each.view.Busy()
	}
	return unfinished
}

func (f *field) publishProps(chunk scatter.Chunk, props []scatter.Prop) {
	key := f.key("props", chunk)
	if len(props) == 0 {
		f.plugin.engine.Withdraw(key)
		return
	}
	// A prop of the patch is a nearer origin than the region, which may lie far from the ground.
	origin := props[0].Position
	f.copies = f.copies[:0]
	for index := range props {
		prop := &props[index]
		turn := prop.Rotation()
		f.copies = append(f.copies, item.Prop{
			Position: item.PointOf(prop.Position.Sub(origin)),
			Scale:    float32(prop.Scale),
			Rotation: [4]float32{float32(turn.X), float32(turn.Y), float32(turn.Z), float32(turn.W)},
			Tint:     item.PointOf(f.tint.Scale(1 + f.shade*(2*prop.Param-1))),
		})
	}
	patch := item.Props{Node: f.parent, Origin: f.center.Add(origin), Levels: f.levels, Fade: f.fade, Shadowless: !f.shadows, Copies: f.copies}
	f.plugin.check(f.plugin.engine.Publish(key, &patch))
}
