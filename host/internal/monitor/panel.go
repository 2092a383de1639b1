package monitor

import (
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui/canvas"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

const (
	// panelRefresh is how long the panel's figures stand, so that they can be read.
	panelRefresh = 500 * time.Millisecond
	// panelLetters is the width of its table.
	panelLetters = 90
)

// The panel's measures, as multiples of its text's size.
const (
	letterWidth = 0.61
	lineHeight  = 1.3
	graphHeight = 3
	margin      = 0.7
	// largestText and smallestText are in points. The text shrinks to fit the window.
	largestText, smallestText = 13, 7
)

// page is what the panel shows.
type page int

const (
	hiddenPage page = iota
	figuresPage
	// linesPage adds the sampler's hottest lines.
	linesPage
	pageCount
)

// Panel draws a profiler's figures over the game. While it is hidden it costs nothing.
type Panel struct {
	Profiler *perf.Profiler

	// monitor is nil while the panel is hidden.
	monitor *Monitor
	page    page
	face    *canvas.Face
	read    time.Time
	lines   []string
	lengths []float64
}

// Turn goes to the next page, or back to the one before. After the last the panel is hidden.
func (p *Panel) Turn(back bool) {
	step := page(1)
	if back {
		step = pageCount - 1
	}
	before := p.monitor
	if p.page, p.monitor = (p.page+step)%pageCount, nil; p.page != hiddenPage {
		wanted := perf.Watch{GPU: true}
		if p.page == linesPage {
			wanted.SampleEvery = perf.DefaultSampleEvery
		}
		p.monitor = Open(p.Profiler, wanted)
	}
	if before == nil {
		p.lines = nil
		return
	}
	if p.monitor != nil {
		p.monitor.hitches, p.monitor.slowest = before.hitches, before.slowest
	}
	// Only now, or the profiler would forget its frames between two pages.
	before.Close()
}

// Draw paints the panel in the top left corner, unless it is hidden.
func (p *Panel) Draw(onto *canvas.Canvas) {
	if p.monitor == nil {
		return
	}
	if p.monitor.unread > 0 && (p.lines == nil || time.Since(p.read) > panelRefresh) {
		p.refresh()
	}
	if p.face == nil {
		p.face = canvas.NewFace(canvas.Mono.Font())
	}
	letters := 0
	for _, line := range p.lines {
		letters = max(letters, utf8.RuneCountInString(line))
	}
	width, height := float64(letters)*letterWidth+2*margin, float64(len(p.lines))*lineHeight+graphHeight+3*margin
	screen := onto.Screen()
	size := float64(int(max(min(largestText, screen.Width/width, screen.Height/height), smallestText)))
	onto.Box(canvas.Rect{Width: width * size, Height: height * size}, canvas.Style{Color: canvas.Color{0.03, 0.04, 0.06, 0.88}})
	p.drawGraph(onto, canvas.Rect{X: margin * size, Y: margin * size, Width: (width - 2*margin) * size, Height: graphHeight * size})
	for index, line := range p.lines {
		onto.Text(margin*size, (graphHeight+2*margin+float64(index)*lineHeight)*size, line, p.face, size, canvas.Color{0.92, 0.94, 0.96, 1})
	}
}

func (p *Panel) refresh() {
	reading := p.monitor.Read()
	drawn, lone := &reading.Counts.Drawn, reading.Counts.Drawn.Unbatched
	p.read, p.lengths = time.Now(), reading.FrameMs
	p.lines = append([]string{
		reading.headline(),
		fmt.Sprintf("%d nodes, %d culled; %d triangles in %d draws; %d particles", reading.Counts.Nodes, drawn.Culled, drawn.Triangles, drawn.Draws, reading.Counts.Particles),
		fmt.Sprintf("unbatched  uniqueMesh %d  texture %d  shader %d  shaderParams %d  skinned %d", lone.UniqueMesh, lone.Texture, lone.Shader, lone.ShaderParams, lone.Skinned),
	}, reading.details(panelLetters)...)
}

// drawGraph gives each frame a bar: green while it keeps 60 frames a second, amber to 30, and then red.
func (p *Panel) drawGraph(onto *canvas.Canvas, box canvas.Rect) {
	const smoothMs, playableMs = 17.5, 35.0
	top := playableMs
	for _, length := range p.lengths {
		top = max(top, length)
	}
	step := box.Width / shownFrames
	for index, length := range p.lengths {
		color := canvas.Color{0.35, 0.8, 0.45, 1}
		if length > playableMs {
			color = canvas.Color{0.95, 0.35, 0.3, 1}
		} else if length > smoothMs {
			color = canvas.Color{0.95, 0.75, 0.3, 1}
		}
		height := max(box.Height*length/top, 1)
		onto.Box(canvas.Rect{X: box.X + float64(index)*step, Y: box.Y + box.Height - height, Width: max(step-1, 1), Height: height}, canvas.Style{Color: color})
	}
}
