package bind_test

import (
	"testing"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func TestALineCarriesItsOriginAndIsCutWhenLong(t *testing.T) {
	logs := play(t, protocol.Config{}, "\nprint(1, nil)\nlog(('é'):rep(50000))").Logs
	if want := (protocol.Log{Origin: protocol.Origin{Script: 1, Line: 2}, Message: "1\tnil"}); logs[0] != want {
		t.Errorf("the line is %+v", logs[0])
	}
	if long := logs[1].Message; len(long) > protocol.MaxLogBytes || len(long) < protocol.MaxLogBytes-8 || !utf8.ValidString(long) {
		t.Errorf("a long line has %d bytes", len(long))
	}
}

func TestAFloodIsCountedUntilTheNextSecond(t *testing.T) {
	game := play(t, protocol.Config{}, `function update() for i = 1, 10007 do log(i) end end`)
	if len(game.Logs) != protocol.MaxLogLines || game.Result.DroppedLines != 7 {
		t.Errorf("%d lines were sent and %d dropped", len(game.Logs), game.Result.DroppedLines)
	}
	game.Frames(4)
	if len(game.Logs) != 2*protocol.MaxLogLines {
		t.Errorf("%d lines were sent in two seconds", len(game.Logs))
	}
}

func TestAFloodHidesNoError(t *testing.T) {
	lines := play(t, protocol.Config{}, `for i = 1, 10007 do log(i) end error("seen")`).TakeLines()
	if last := lines[len(lines)-1]; last != "s.lua:1: seen" {
		t.Errorf("the last line is %q", last)
	}
}

func TestALineSpellsValuesAsTostringDoes(t *testing.T) {
	game := play(t, protocol.Config{}, `log(1 / 0, 1234567.5, 0.1 + 0.2, setmetatable({}, { __tostring = function() return "mine" end }))`)
	game.Expect("inf 1234567.5 0.3 mine")
}
