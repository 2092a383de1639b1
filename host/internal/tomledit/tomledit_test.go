package tomledit_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/bulkhead-engine/bulkhead/host/internal/tomledit"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func decode(t *testing.T, text string) (decoded value.Value) {
	t.Helper()
	table := map[string]any{}
	// BurntSushi's decoder drops the items of `[{"" = 1}, 2]` that are not tables.
	if err := toml.Unmarshal([]byte(strings.TrimPrefix(text, "\uFEFF")), &table); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	asJSON, _ := json.Marshal(table)
	if err := json.Unmarshal(asJSON, &decoded); err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestOnlyWhatChangedIsRewritten(t *testing.T) {
	for name, texts := range map[string][2]string{
		"a value":            {"a   =  1  # why\nb = 1_000\nc = 'x'\n", "a   =  2.5  # why\nb = 1_000\nc = 'x'\n"},
		"a new key":          {"[t]\n  a = 1 # one\n\n# next\n[u]\n", "[t]\n  a = 1 # one\n  b = true\n\n# next\n[u]\n"},
		"a first key":        {"# about t\n[t]\n", "a = 1\n\n# about t\n[t]\n"},
		"a dotted key":       {"t . a = 1\nz = 0\n", "t . a = 1\nt.b = 2\nz = 0\n"},
		"braces":             {"t = { a = 1 } # c\n", "t = { a = 1, b = 2 } # c\n"},
		"fewer in braces":    {"t = { a = 1, b = 2 }\n", "t = { a = 1 }\n"},
		"a new section":      {"[p.a]\nx = 1\n\n[z]\n", "[p.a]\nx = 1\n\n[p.b.o]\ny = 2\n\n[z]\n"},
		"an implied table":   {"[p.a]\nx = 1\n", "[p.a]\nx = 1\n\n[p]\ny = 2\n"},
		"a section goes":     {"a = 1\n\n[t]\nx = 1\n\n[u]\n", "a = 1\n\n[u]\n"},
		"a commented key":    {"a = 1 # keep\nb = 2\n", "# keep\nb = 2\n"},
		"a longer array":     {"a = [\n  1, # one\n  2 # two\n]\n", "a = [\n  1, # one\n  2, # two\n  3\n]\n"},
		"a shorter array":    {"a = [\n  1,\n  2, # two\n]\n", "a = [\n  2, # two\n]\n"},
		"a nested array":     {"a = [ [1,2] ,[3,4] ]\n", "a = [ [1,2] ,[3,5] ]\n"},
		"one of many tables": {"[[g]]\nn = 1\n[[g]]\nn = 2 # c\n[[g]]\nn = 3\n", "[[g]]\nn = 1\n[[g]]\nn = 7 # c\n[[g]]\nn = 3\n"},
		"another table":      {"[[g]]\nn = 1\n\n[z]\n", "[[g]]\nn = 1\n\n[[g]]\nn = 2\n\n[z]\n"},
		"one table fewer":    {"[[g]]\nn = 1\n# two\n[[g]]\nn = 2\n", "# two\n[[g]]\nn = 2\n"},
		"text stays text":    {"a = 1\n", "a = \"x\\\"\\n[t] \\\\\"\n\"b c\" = 1\n"},
		"no last line end":   {"a = 1\nb = 2", "a = 1\nb = 2\nc = 3"},
	} {
		for _, form := range [][2]string{{"", "\n"}, {"\uFEFF", "\r\n"}} {
			from, want := form[0]+strings.ReplaceAll(texts[0], "\n", form[1]), form[0]+strings.ReplaceAll(texts[1], "\n", form[1])
			if got, err := tomledit.Rewrite(from, decode(t, from), decode(t, want)); err != nil || got != want {
				t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
			}
		}
	}
}

const tangled = `# c1 é
name='x' # c2
dotted . a = 1
dotted.b.c = """
# not a comment"""
  [ t . "u v" ] # c3
	list = [
	  1
	  , [2, [] ], {k = 1, m.n = 2, m.o = 3},
	  'é',
	]
# c4
[[g]]
n = 1 # c5
[g.sub]
s = {}
[other.deep.er]
[[ g ]] # c6
p.q = [{a = 1}, {a = 2}]
[[g.inner]]
z = false
# c7
`

func randomValue(random *rand.Rand, depth int) value.Value {
	switch choice := random.IntN(4 + 3*min(depth, 1)); choice {
	case 0:
		return value.Bool(random.IntN(2) == 0)
	case 1:
		return value.Number([]float64{0, -3, 0.1, 1e-9, 1e300, 1 << 40}[random.IntN(6)])
	case 2, 3:
		return value.String([]string{"", "a\nb", `C:\x "q"`, "# ]}, =", "日本\x00\x7f"}[random.IntN(5)])
	case 4:
		return value.List(randomValue(random, depth-1), randomValue(random, depth-1))
	case 5:
		return value.List(mutate(random, value.Table(), depth-1))
	}
	return mutate(random, value.Table(), depth-1)
}

// mutate adds, removes or changes one thing somewhere in a value.
func mutate(random *rand.Rand, held value.Value, depth int) value.Value {
	place, choice := random.IntN(held.Len()+1), random.IntN(8)
	switch held.Kind() {
	case value.KindList:
		items := slices.Clone(held.Items())
		switch {
		case place == len(items) || choice == 0:
			items = slices.Insert(items, place, randomValue(random, depth))
		case choice == 1:
			items = slices.Delete(items, place, place+1)
		default:
			items[place] = mutate(random, items[place], depth)
		}
		return value.List(items...)
	case value.KindTable:
		var entries []value.Entry
		for key, inner := range held.Entries() {
			entries = append(entries, value.Entry{Key: key, Value: inner})
		}
		switch {
		case place == len(entries):
			return held.With([]string{"a", "k", "x.y", "é ", ""}[random.IntN(5)], randomValue(random, depth))
		case choice == 0:
			entries = slices.Delete(entries, place, place+1)
		case choice == 1:
			entries[place].Value = randomValue(random, depth)
		default:
			entries[place].Value = mutate(random, entries[place].Value, depth)
		}
		return value.Table(entries...)
	}
	return randomValue(random, depth)
}

func TestRandomEditsGiveTheValuesAndKeepTheComments(t *testing.T) {
	comments := regexp.MustCompile(`# c\d`)
	for seed := range uint64(400) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, text := rand.New(rand.NewPCG(seed, 1)), tangled
			if seed%2 == 1 {
				text = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
			}
			for range 12 {
				before := decode(t, text)
				after := before
				for range 1 + random.IntN(3) {
					after = mutate(random, after, 2)
				}
				changed, err := tomledit.Rewrite(text, before, after)
				if err != nil || !tomledit.Same(decode(t, changed), after) {
					t.Fatalf("%v; wanted %s from\n%s\nbut got\n%s", err, tomledit.Spell(after), text, changed)
				}
				if !slices.Equal(comments.FindAllString(changed, -1), comments.FindAllString(tangled, -1)) {
					t.Fatalf("the comments differ in\n%s", changed)
				}
				if seed%2 == 1 && (!strings.HasPrefix(changed, "\uFEFF") || strings.Count(changed, "\n") != strings.Count(changed, "\r\n")) {
					t.Fatalf("the mark or a line end is lost in %q", changed)
				}
				text = changed
			}
		})
	}
}
