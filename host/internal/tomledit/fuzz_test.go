package tomledit_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/bulkhead-engine/bulkhead/host/internal/tomledit"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func FuzzARewrittenFileSaysWhatWasAskedFor(f *testing.F) {
	f.Add("# top\na = 1 # one\n[b]\nc = [1, {d = '''e'''}]\n[[f]]\ng.h = \"\\u0041\"\r\n[[f]]\n", uint64(1))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		table := map[string]any{}
		if toml.Unmarshal([]byte(text), &table) != nil {
			return
		}
		// JSON has neither NaN nor infinity, and the helpers compare through it.
		if _, err := json.Marshal(table); err != nil || strings.Count(text, "[")+strings.Count(text, "{")+strings.Count(text, ".") >= value.MaxDepth {
			return
		}
		before := decode(t, text)
		after := mutate(rand.New(rand.NewPCG(seed, 0)), before, 2)
		if changed, err := tomledit.Rewrite(text, before, after); err == nil && !tomledit.Same(decode(t, changed), after) {
			t.Fatalf("%q became %q, and not %v", text, changed, after)
		}
	})
}
