package scripting

import (
	"context"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

// results is the list under the code: references, or the lines of all scripts that match.
type results struct {
	listing
	// searching says that the list follows the find field.
	searching bool
	cancel    context.CancelFunc
}

type listing struct {
	// title is "" while there is no list.
	title  string
	places []assist.Location
}

func (r *results) stop() {
	if r.cancel != nil {
		r.cancel()
	}
	*r = results{}
}

// list shows what work finds, unless something else is asked for first.
func (p *Panel) list(searching bool, work func(context.Context) listing) {
	earlier := p.results.listing
	p.results.stop()
	ctx, cancel := context.WithCancel(context.Background())
	p.results = results{earlier, searching, cancel}
	inBackground(p, func() listing { return work(ctx) }, func(found listing) {
		if ctx.Err() == nil {
			p.results.listing = found
		}
	})
}

func (p *Panel) searchAll(script *tab) {
	asked, query := p.about(script, text.Position{}), p.finder.query
	p.list(true, func(ctx context.Context) listing {
		if query.Text == "" {
			return listing{title: "Type what to find in all scripts"}
		}
		places, more, err := asked.Search(ctx, query.Text, query.MatchCase)
		title := fmt.Sprintf("%s with %q", ui.Counted(len(places), "line"), query.Text)
		if more {
			title = "The first " + title
		}
		if err != nil {
			title += ". Not searched: " + logbook.Headline(err.Error())
		}
		return listing{title, places}
	})
}

func (p *Panel) findReferences(script *tab) {
	cursor := script.Buffer.Cursor()
	asked, name := p.about(script, cursor), script.Buffer.Slice(script.Buffer.WordAt(cursor))
	p.list(false, func(context.Context) listing {
		places := asked.References(asked.path, asked.source, asked.at)
		return listing{fmt.Sprintf("%s to %q", ui.Counted(len(places), "reference"), name), places}
	})
}

func (p *Panel) resultsHeight() float32 {
	if p.results.title == "" {
		return 0
	}
	return imgui.FrameHeightWithSpacing() + listHeight(max(len(p.results.places), 1)) + imgui.CurrentStyle().ItemSpacing().Y
}

func (p *Panel) drawResults() {
	shown := p.results.listing
	if shown.title == "" {
		return
	}
	if p.Kit.IconButton("close results", ui.IconCross, ui.Dim) {
		p.results.stop()
	}
	imgui.SameLine()
	ui.Text(ui.Ink, shown.title)
	p.Kit.Fact("scripting/results", shown.title)
	if imgui.BeginChildStrV("results", imgui.Vec2{Y: listHeight(max(len(shown.places), 1))}, 0, 0) {
		for index := range p.Kit.Rows(len(shown.places), imgui.TextLineHeightWithSpacing()) {
			place := shown.places[index]
			where := fmt.Sprintf("%s:%d", place.Path, place.Start.Line+1)
			if p.row(index, where, ui.Ink, logbook.Headline(strings.TrimSpace(place.Text)), p.Kit.Px(170)) {
				p.Later(func() { p.goTo(place) })
			}
			p.Kit.Mark("result", where)
		}
	}
	imgui.EndChild()
}
