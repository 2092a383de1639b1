package scripts

import (
	"math"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestRunsComeInTurnOrderAndEndWhateverAWorkerSends(t *testing.T) {
	for _, each := range []struct {
		lists [][]protocol.Turn
		want  []protocol.Turn
	}{
		{[][]protocol.Turn{{1, 1, 4, 9}, {}, {2, 3, 8}, {5}}, []protocol.Turn{1, 1, 2, 3, 4, 5, 8, 9}},
		{[][]protocol.Turn{{math.MaxUint64, 3}, {math.MaxUint64}}, []protocol.Turn{math.MaxUint64, 3, math.MaxUint64}},
	} {
		var answers []*protocol.Result
		for _, list := range each.lists {
			answers = append(answers, &protocol.Result{Turns: protocol.Turns{Lines: list}})
		}
		var got []protocol.Turn
		for run := range runs(answers, func(turns *protocol.Turns) []protocol.Turn { return turns.Lines }) {
			got = append(got, run.Turns.Lines[run.from:run.to]...)
		}
		if !slices.Equal(got, each.want) {
			t.Errorf("%v merge as %v, want %v", each.lists, got, each.want)
		}
	}
}

func TestAWorkersResultMustAccountForEveryEffect(t *testing.T) {
	for name, spoil := range map[string]func(*protocol.Result){
		"nothing":           nil,
		"a command's turn":  func(result *protocol.Result) { result.Commands = []protocol.Command{{Kind: protocol.CommandDestroy}} },
		"a pose's rotation": func(result *protocol.Result) { result.Rotations = nil },
		"a rotation's size": func(result *protocol.Result) { result.Rotations[0].W = 2 },
		"a finite rotation": func(result *protocol.Result) { result.Rotations[0].X = math.NaN() },
		"canonical angles":  func(result *protocol.Result) { result.Poses[0].Angles.Yaw = 4 },
	} {
		result := protocol.Result{
			Poses:     []protocol.PoseWrite{{Parts: protocol.PartAngles}},
			Rotations: []geom.Quat{{W: 1}},
			Turns:     protocol.Turns{Poses: []protocol.Turn{1}},
		}
		if spoil != nil {
			spoil(&result)
		}
		if err := checkResult(&result, protocol.Share{Workers: 2}); (err == nil) != (spoil == nil) {
			t.Errorf("a result that lacks %s: %v", name, err)
		}
	}
}
