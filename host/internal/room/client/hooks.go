package client

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
)

// bucketName is where the room's own time is charged.
const bucketName = "room"

// hooks is the client as its game sees it.
type hooks struct {
	*Client
}

func (h hooks) Begun() error {
	for _, part := range h.parts {
		if part.Begun == nil {
			continue
		}
		if err := part.Begun(); err != nil {
			return err
		}
	}
	h.Ready()
	return nil
}

// Seconds ignores pausing and the scale of time, since the room goes on.
func (h hooks) Seconds(wall, _ float64) float64 {
	return wall * h.Pace()
}

func (h hooks) Receive(moment scripts.Moment) {
	meter := h.Game.Meter()
	defer meter.Enter(meter.Enter(meter.Named(bucketName)))
	if h.ended != nil {
		return
	}
	if h.ended = h.receive(); h.ended != nil {
		h.Game.Book().Add(logbook.Entry{Level: zerolog.ErrorLevel, Message: "no longer in the room: " + h.ended.Error(), Process: bucketName})
		h.Game.App().Quitting = true
	}
	h.gather(&moment.Input.Bus)
	h.each(moment, func(part *Part) func(scripts.Moment) { return part.CaughtUp })
}

func (h hooks) BeforeTick(moment scripts.Moment) {
	if h.Seated() {
		h.command(moment.Input)
		h.each(moment, func(part *Part) func(scripts.Moment) { return part.BeforeTick })
	}
}

func (h hooks) AfterTick(moment scripts.Moment) {
	if h.Seated() {
		h.each(moment, func(part *Part) func(scripts.Moment) { return part.AfterTick })
	}
}

func (h hooks) Show(moment scripts.Moment) {
	h.each(moment, func(part *Part) func(scripts.Moment) { return part.Show })
}

func (hooks) EndFrame() {}

// each calls one hook of every part that has it.
func (c *Client) each(moment scripts.Moment, pick func(*Part) func(scripts.Moment)) {
	meter := c.Game.Meter()
	defer meter.Enter(meter.Enter(meter.Named(bucketName)))
	for index := range c.parts {
		if hook := pick(&c.parts[index]); hook != nil {
			hook(moment)
		}
	}
}
