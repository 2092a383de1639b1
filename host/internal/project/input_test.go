package project

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func TestActionsAreAddedOrReplacedAndLayersAreListed(t *testing.T) {
	config := mustOpen(t, folderWith(t, required+`layers = ["Default", "Île", "Loot"]
[input]
Jump = "j"
reload = ["r", "pad_y"]
throttle = { positive = "w", analog = "triggers", dead_zone = 0.2 }
[input.pan]
left = "q"
`)).Config
	if !slices.Equal(config.Layers, []string{"Île", "Loot"}) {
		t.Errorf("the layers are %q", config.Layers)
	}
	var onlyJ protocol.Keys
	key, _ := protocol.KeyNamed("j")
	onlyJ.Set(key, true)
	added := config.Actions[len(protocol.DefaultActions()):]
	if config.Actions[0].Keys != onlyJ || len(added) != 3 || added[0].Kind != protocol.ActionButton ||
		added[1].Kind != protocol.ActionAxis1 || added[1].DeadZone != 0.2 || added[2].Kind != protocol.ActionAxis2 {
		t.Errorf("the actions are %+v", config.Actions)
	}
}

func TestFaultyActionsAndLayersAreRefusedAtTheirLine(t *testing.T) {
	var actions, layers strings.Builder
	for index := range 56 {
		fmt.Fprintf(&actions, "a%d = 'a'\n", index)
		fmt.Fprintf(&layers, "'l%d',", index)
	}
	for text, want := range map[string][]string{
		"input = 3":                                    {":3:", "a table of actions"},
		"[input]\njump = ['spce']":                     {":4:", "did you mean `space`?"},
		"[input.go]\nkeys = 'a'\nplayer2 = 'entr'":     {":5:", "in `player2`", "did you mean `enter`?"},
		"[input.go]\nkeys = 'a'\nplayer3.left = 'j'":   {":5:", "`go` has no `left`"},
		"[input.go]\nkeys = 'a'\nplayer5 = 'j'":        {":5:", "unknown key"},
		"[input]\njump = 3":                            {":4:", "3"},
		"[input]\njump = 'a'\nJUMP = 'b'":              {":5:", "twice"},
		"[input]\n'' = 'a'":                            {"the action name"},
		"[input.go]\nleft = 'a'\nforwrd = 'w'":         {":5:", "did you mean `forward`?"},
		"[input.go]\nleft = 'a'\nkeys = 'w'":           {":3:", "exactly one of"},
		"[input.go]\nanalog = ['left_stik']":           {":4:", "did you mean `left_stick`?"},
		"[input.go]\nanalog = 'mouse'\ndead_zone= nan": {":5:", "dead_zone"},
		"[input]\n" + actions.String():                 {":59:", "limit of 64"},
		"layers = ['A', 'A']":                          {":3:", "twice"},
		"layers = [' ']":                               {":3:", "blank"},
		"layers = [" + layers.String() + "]":           {":3:", "limit of 31", "l31"},
	} {
		_, err := Open(folderWith(t, required+text))
		wantError(t, err, want...)
	}
}
