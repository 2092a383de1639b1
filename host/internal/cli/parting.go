package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/gui/canvas"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	// partingTime is how long a window says why its game has ended, unless it is closed first.
	partingTime  = 15 * time.Second
	partingFrame = time.Second / 20
	// In points.
	partingTextSize = 20
	partingMargin   = 40
)

// parting covers a game that has ended with the reason.
type parting struct {
	text      string
	face      *canvas.Face
	paragraph canvas.Paragraph
}

// sayWhy keeps a window open on the game's last picture, under a reason that may be a stranger's words.
func sayWhy(ctx context.Context, playing *game.Game, shown *timedWindow, reason error) {
	notice := &parting{
		text: fmt.Sprintf("You are no longer in the room:\n%s\n\nPress Escape to close.", logbook.Printable(reason.Error())),
		face: canvas.NewFace(canvas.Regular.Font()),
	}
	playing.AddOverlay(notice.draw)
	escape, _ := protocol.KeyNamed("escape")
	var input protocol.Input
	for began := time.Now(); ctx.Err() == nil && !shown.Closed() && !input.Pressed.Has(escape) && time.Since(began) < partingTime; {
		playing.Draw(0)
		shown.SetMouseLocked(false)
		time.Sleep(partingFrame)
		shown.Poll(&input)
	}
}

func (p *parting) draw(onto *canvas.Canvas) {
	screen := onto.Screen()
	onto.Box(screen, canvas.Style{Color: canvas.Color{0.03, 0.04, 0.06, 0.88}})
	box := screen.Inset(partingMargin, screen.Height/3)
	p.paragraph.Set(p.text, p.face, partingTextSize, box.Width)
	onto.Paragraph(&p.paragraph, box, 0.5, canvas.Color{0.92, 0.94, 0.96, 1})
}
