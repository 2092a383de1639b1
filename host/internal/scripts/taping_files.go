package scripts

import (
	"fmt"
	"io/fs"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
)

// readScript reads a file for the first time. One that was reloaded in a recorded run starts as it did there.
func (d *Director) readScript(path string) ([]byte, error) {
	former, reloaded := d.Tape.Former(path)
	if text, saved := d.replayed[path]; saved {
		return text, nil
	}
	switch {
	case !reloaded || !d.Tape.Replaying():
		return d.Files.ReadScript(path)
	case former.Missing:
		return nil, fmt.Errorf("%q: %w", path, fs.ErrNotExist)
	default:
		return []byte(former.Text), nil
	}
}

// recordedSave is a hot reload. The text is bytes, since Lua's need not be UTF-8.
type recordedSave struct {
	Path string
	Text []byte
}

func saveTopic() replay.Topic { return replay.Topic{What: "hot reload", Whose: "scripts"} }

// noteSave comes before the copies of a file, if it has any, take its new text.
func (d *Director) noteSave(path string, text []byte, copies []*source) {
	former := replay.Former{Missing: len(copies) == 0}
	if len(copies) > 0 {
		former.Text, former.Missing = copies[0].Text, copies[0].Text == "" && copies[0].Stopped
	}
	d.Tape.KeepFormer(path, former)
	replay.NoteRare(d.Tape, saveTopic(), recordedSave{path, text})
}

// repeatSaves takes in the files that were saved before a replay's frame, and returns the sources that they put out of date.
func (d *Director) repeatSaves() (stale []*source) {
	for {
		save, found := replay.TakeRare[recordedSave](d.Tape, saveTopic())
		if !found {
			return stale
		}
		if _, known := d.Tape.Former(save.Path); !known || len(save.Text) > project.MaxScriptBytes {
			d.Tape.Refuse(saveTopic())
			continue
		}
		copies, waiting := d.copiesOf(save.Path)
		if len(copies)+len(waiting) > 0 {
			d.replayed[save.Path] = save.Text
		}
		stale = append(stale, d.takeSave(save.Path, save.Text)...)
	}
}

type recordedSwitch struct {
	Group string
	On    bool
}

func switchTopic() replay.Topic { return replay.Topic{What: "switch", Whose: "script groups"} }

// RepeatSwitches switches the groups that an operator did after a replay's present frame.
func (d *Director) RepeatSwitches() {
	for {
		recorded, found := replay.TakeRare[recordedSwitch](d.Tape, switchTopic())
		if !found {
			return
		}
		if err := d.SwitchGroup(recorded.Group, recorded.On); err != nil {
			d.Tape.Differ(err.Error())
		}
	}
}
