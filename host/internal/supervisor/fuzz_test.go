package supervisor

import (
	"testing"

	"github.com/rs/zerolog"
)

func FuzzAChildsLineHasALevelThatEndsNothing(f *testing.F) {
	f.Add(`{"level": "WARN", "msg": "slow", "ms": 3, "at": {"x": [1]}}`)
	f.Add(`{"@level": "panic", "@message": 7}`)
	f.Fuzz(func(t *testing.T, text string) {
		if level, _ := parseLine(text); level < zerolog.TraceLevel || level > zerolog.ErrorLevel {
			t.Fatalf("the level is %v", level)
		}
	})
}
