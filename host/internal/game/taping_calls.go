package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/assets"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// reachesOutside reports whether a call of the host touches the player's files, or has an answer that the machine or the window decides.
// A replay does not carry such a call out, and gives the recorded answer.
func reachesOutside(function string, call *service.Call) bool {
	switch function {
	case "input.saveBindings", "app.size", "app.isFullscreen", "gui.size", "gui.rect", "assets.getFile", "assets.getContents":
		return true
	case "assets.preload", "assets.warm":
		return false
	}
	table, _, _ := strings.Cut(function, ".")
	return table == "save" || table == "perf" || table == "assets" && assets.IsPlayers(call.Arguments.Get("path").Text())
}

// tapeCalls returns the services with the calls that reach outside going through a tape, unless that is nil.
func tapeCalls(tape *replay.Tape, offered []scripts.Service) []scripts.Service {
	for index := 0; tape != nil && index < len(offered); index++ {
		functions := slices.Clone(offered[index].Functions)
		for place, plain := range functions {
			functions[place].Run = func(call *service.Call) ([]value.Value, error) {
				if reachesOutside(plain.Name, call) {
					return tapeCall(tape, &plain, call)
				}
				return plain.Run(call)
			}
		}
		offered[index].Functions = functions
	}
	return offered
}

func tapeCall(tape *replay.Tape, function *service.Function, call *service.Call) (results []value.Value, err error) {
	topic := replay.Topic{What: "answer", Whose: function.Name}
	data, found := tape.Read(topic, func() []byte {
		results, err = function.Run(call)
		return encodeAnswer(results, err, call.Warnings)
	})
	if tape.Recording() {
		return results, err
	}
	d := wire.NewDecoder(data)
	results, refusal := d.Values(), d.String()
	for _, warning := range d.Values() {
		call.Warnings = append(call.Warnings, warning.Text())
	}
	if !found || d.Finish() != nil {
		tape.Refuse(topic)
		return nil, fmt.Errorf("the recording has no answer to this call of %s", function.Name)
	}
	if refusal != "" {
		return nil, errors.New(refusal)
	}
	return results, nil
}

func encodeAnswer(results []value.Value, err error, warnings []string) []byte {
	var (
		e       wire.Encoder
		refusal string
		warned  []value.Value
	)
	if err != nil {
		refusal = err.Error()
	}
	for _, warning := range warnings {
		warned = append(warned, value.String(warning))
	}
	e.Values(results)
	e.String(refusal)
	e.Values(warned)
	return e.Bytes()
}
