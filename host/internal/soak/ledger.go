package main

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// warp is not the default, so that the clock is wrong if the plugin forgets either it or the time.
	warp = 3
	// A felled tree is two nodes, and lies for two days of the routine, or twice that if its script restarts.
	maxPassingNodes = 2 * 6
)

// ledger is what was done in a game, written down as it happened, for the game's state to be checked against.
type ledger struct {
	played *island
	// lasting has the scene's nodes and the cairns.
	lasting map[value.Node]string
	// count is how many nodes there were when they were last listed.
	count   int
	sculpts [][]value.Value
	// A field is made again when its script restarts, so it is known by its seed. fields has the latest id for each.
	fields map[int]value.Value
	felled map[int][]value.Value
}

func openLedger(played *island) *ledger {
	l := &ledger{played: played, lasting: played.nodes(), fields: map[int]value.Value{}, felled: map[int][]value.Value{}}
	played.call("space.warp", value.Number(warp))
	played.Plugins().Observe(l.noteDeed)
	return l
}

func (l *ledger) noteDeed(deed slots.Deed) {
	switch arguments := deed.Call.Arguments; {
	case len(deed.Results) == 0:
	case deed.Call.Function == "terrain.sculpt":
		l.sculpts = append(l.sculpts, arguments)
	case deed.Call.Function == "scatter.create":
		l.fields[arguments[0].Get("seed").Int()] = deed.Results[0]
	case deed.Call.Function == "scatter.remove" && deed.Results[0].Bool():
		for seed, field := range l.fields {
			if field.Equal(arguments[0]) {
				l.felled[seed] = append(l.felled[seed], arguments[1])
			}
		}
	}
}

func (l *ledger) noteNodes() {
	if count := l.played.World().Count(); count != l.count {
		l.count = count
		for node, name := range l.played.nodes() {
			if name == "Cairn" {
				l.lasting[node] = name
			}
		}
	}
}

func (l *ledger) checkNodes() check {
	l.noteNodes()
	present, kept := l.played.nodes(), 0
	for node, name := range l.lasting {
		if present[node] == name {
			kept++
		}
	}
	others := len(present) - kept
	return verdict("nodes", kept == len(l.lasting) && others <= maxPassingNodes,
		"%d of %d kept, and %d others (at most %d)", kept, len(l.lasting), others, maxPassingNodes)
}

func (l *ledger) checkTrees() check {
	felled, down, missing := 0, 0, 0
	for seed, field := range l.fields {
		removed := l.played.call("scatter.removed", field).Items()
		felled, missing = felled+len(l.felled[seed]), missing+len(removed)
		for _, tree := range l.felled[seed] {
			if slices.ContainsFunc(removed, tree.Equal) {
				down++
			}
		}
	}
	return verdict("trees", felled > 0 && down == felled && missing == felled, "%d felled, %d of them still down, %d props out in all", felled, down, missing)
}

func (l *ledger) checkClock() check {
	read, wanted := l.played.call("space.time").Number(), float64(l.played.World().Table().Tick)*warp/framesASecond
	return verdict("celestial clock", math.Abs(read-wanted) < 0.1/framesASecond, "%.3f s, and the ticks make %.3f s", read, wanted)
}

// checkLog allows no error but the reports of the blows, which must stop no script.
func (l *ledger) checkLog() check {
	blow := regexp.MustCompile(`was lost|was killed`)
	summary := l.played.Book().Summary()
	for _, row := range summary.Log {
		if row.Level >= zerolog.ErrorLevel && (!blow.MatchString(row.Message) || strings.Contains(row.Message, "is stopped")) {
			return verdict("log", false, "in frame %d: %s", row.Frame, row.Message)
		}
	}
	return verdict("log", true, "%d errors, each about a blow", summary.Errors)
}

// checkTasks allows for the days on which a blow has the guide forget its task.
func (l *ledger) checkTasks(days int) check {
	counts := map[string]int{}
	for _, row := range l.played.Book().Summary().Log {
		counts[row.Message] += row.Count
	}
	return verdict("play", min(counts["walked"], counts["swam"]) >= max(days*2/3-1, 1),
		"%d walks and %d swims in %d days", counts["walked"], counts["swam"], days)
}

// checkSaves reads the diary's file, once the game has closed.
func (l *ledger) checkSaves(folder string) check {
	// A file that cannot be read has no keys.
	file, _ := os.ReadFile(filepath.Join(folder, "save/diary/default.json"))
	set, kept := 0, 0
	for _, row := range l.played.Book().Summary().Log {
		if key, found := strings.CutPrefix(row.Message, "saved "); found {
			if set++; strings.Contains(string(file), strconv.Quote(key)) {
				kept++
			}
		}
	}
	return verdict("saves", set > 0 && kept == set, "%d of %d keys are on the disk", kept, set)
}

// checkGround makes the same edits in a game that nothing has harmed.
func (l *ledger) checkGround(twin *island, ground string) check {
	for _, arguments := range l.sculpts {
		twin.call("terrain.sculpt", arguments...)
		twin.frame()
	}
	wanted := twin.ground()
	return verdict("terrain", len(l.sculpts) > 0 && ground == wanted,
		"%d edits export as %d bytes; the same as an unharmed game's: %t", len(l.sculpts), len(ground), ground == wanted)
}

// checkSavedWorld loads what the last F5 wrote.
func checkSavedWorld(twin *island, folder, ground string) check {
	const name = "saved world"
	file, err := os.ReadFile(filepath.Join(folder, "save/main/quick.world"))
	var saved *snapshot.Snapshot
	if err == nil {
		saved, err = snapshot.Decode(file)
	}
	if err == nil {
		err = twin.Restore(saved)
	}
	if err != nil {
		return verdict(name, false, "%v", err)
	}
	same := twin.ground() == ground
	return verdict(name, same, "%d KB; it loads with the same ground: %t", len(file)>>10, same)
}
