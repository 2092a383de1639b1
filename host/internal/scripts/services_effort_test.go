package scripts

import (
	"testing"
	"time"
)

func TestAScriptThatOverworksAServiceIsRefusedForAWhileAndAlone(t *testing.T) {
	var work effort
	hog, neighbour := caller{script: &source{}}, caller{script: &source{}}
	for index, step := range []struct {
		who  caller
		now  float64
		want bool
	}{{hog, 0, true}, {neighbour, 0, true}, {hog, 0, false}, {hog, barredFor - 1, false}, {hog, barredFor, true}} {
		if got := work.admit(step.who, turn{frame: uint64(step.now)}, step.now, time.Second); got != step.want {
			t.Errorf("call %d: admitted is %t", index, got)
		}
		work.served[step.who] += 2 * time.Second
	}
}
