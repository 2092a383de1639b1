package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
)

// maxReports is how many reports are kept for a script that does not ask for them.
const maxReports = 4096

// A ledger is what is kept for one script.
type ledger struct {
	// added counts the reports that there have ever been.
	added                                       uint64
	reports                                     []report
	warnedOfCount, warnedOfRadius, warnedOfRoom bool
}

// A report is what one edit moved, in cubic metres.
type report struct {
	id      uint64
	added   float64
	removed []share
}

type share struct {
	slot   uint8
	volume float64
}

func declareYields() decl.Function {
	volume := decl.Number().In("m³")
	return decl.Function{
		Name:    "terrain.yields",
		Asks:    true,
		Doc:     "Returns, once, the report of each of this script's edits that has been carried out or dropped. The latest 4,096 are kept.",
		Example: "for _, report in ipairs(terrain.yields()) do log(report.id, report.removed, report.slots[2]) end",
		Results: []decl.Field{{Name: "reports", Doc: "Oldest first.", Type: decl.ListOf(decl.TableOf(
			decl.Field{Name: "id", Type: decl.Integer(), Doc: "What the edit returned."},
			decl.Field{Name: "removed", Type: volume, Doc: "The rock that it took away: `untextured` and all of `slots`."},
			decl.Field{Name: "added", Type: volume, Doc: "The rock that it added."},
			decl.Field{Name: "untextured", Type: volume, Doc: "The rock that it took away which had no slot."},
			decl.Field{Name: "slots", Type: decl.Data(), Doc: "The rock that it took away, by slot."},
		))}},
	}
}

func measure(id uint64, result *terrain.Result, voxel float64) report {
	cubic := voxel * voxel * voxel
	measured := report{id: id, added: result.Added * cubic}
	for slot, volume := range result.Removed {
		if volume > 0 {
			measured.removed = append(measured.removed, share{uint8(slot), volume * cubic})
		}
	}
	return measured
}

func (l *ledger) add(added report) {
	l.reports, l.added = append(l.reports, added), l.added+1
	if len(l.reports) > maxReports {
		l.reports = l.reports[1:]
	}
}

func (p *Plugin) ledgerOf(script sdk.Script) *ledger {
	if p.edits.scripts[script] == nil {
		p.edits.scripts[script] = &ledger{}
	}
	return p.edits.scripts[script]
}

// ScriptEnded implements sdk.ScriptWatcher.
func (p *Plugin) ScriptEnded(script sdk.Script) {
	for index := range p.edits.waiting {
		if queued := &p.edits.waiting[index]; queued.script == script {
			queued.script = 0
		}
	}
	delete(p.edits.scripts, script)
}

func (p *Plugin) yields(call *sdk.Call) ([]value.Value, error) {
	var listed []value.Value
	if account := p.edits.scripts[call.Script]; account != nil {
		for _, each := range account.reports {
			listed = append(listed, each.table())
		}
		account.reports = nil
	}
	return []value.Value{value.List(listed...)}, nil
}

func (r *report) table() value.Value {
	var slots []value.Entry
	total, untextured := 0.0, 0.0
	for _, part := range r.removed {
		if total += part.volume; part.slot == 0 {
			untextured = part.volume
		} else {
			slots = append(slots, value.Entry{Key: value.Number(float64(part.slot)), Value: value.Number(part.volume)})
		}
	}
	return value.Table(
		value.Named("id", value.Number(float64(r.id))),
		value.Named("removed", value.Number(total)),
		value.Named("added", value.Number(r.added)),
		value.Named("untextured", value.Number(untextured)),
		value.Named("slots", value.Table(slots...)),
	)
}
