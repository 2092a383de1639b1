package saves

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func openStore(t *testing.T) *Store {
	files, err := project.OpenFolder(t.TempDir())
	must(t, err)
	store := Open(files, func(err error) { t.Error(err) })
	t.Cleanup(func() {
		store.Close()
		must(t, files.Close())
	})
	return store
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func onDisk(store *Store, name string) string {
	text, _ := os.ReadFile(filepath.Join(store.files.Dir, "save/main", name+extension))
	return string(text)
}

// Players have files like this one, so it must open in every later build.
func TestTheFirstFormatOpensAndRoundTripsExactly(t *testing.T) {
	fixture, err := os.ReadFile("testdata/format1.json")
	must(t, err)
	store := openStore(t)
	must(t, store.files.Replace("save/main/old.json", fixture))
	number := value.Number
	for key, want := range map[string]value.Value{
		"bytes": value.String("\xff\x00"),
		"\xe9":  value.Bool(false),
		"list":  value.List(value.Bool(true), number(math.Copysign(0, -1)), number(0.1), number(1e300), value.String("é\n"), value.List()),
		"table": value.Table(value.Named("at", value.Vector(geom.V(1, 2.5, math.Inf(-1)))),
			value.Entry{Key: number(7), Value: value.Table()}, value.Entry{Key: value.Bool(false), Value: value.String("7")}),
	} {
		got, err := store.get("main", "old", key)
		if err != nil || !got.Equal(want) {
			t.Errorf("%q: got %v, %v", key, got, err)
		}
		must(t, store.set("main", "new", key, got))
	}
	store.Close()
	if got := onDisk(store, "new"); got != string(fixture) {
		t.Errorf("wrote %s", got)
	}
}

func TestChangesAreWrittenWithinSecondsUnasked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openStore(t)
		must(t, store.set("main", "a", "k", value.Number(math.NaN())))
		time.Sleep(flushEvery + time.Second)
		if got := onDisk(store, "a"); !strings.Contains(got, `["k",{"number":"NaN"}]`) {
			t.Errorf("wrote %q", got)
		}
	})
}

func TestAFileThatCannotBeReadIsNamedAndKept(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "damaged",
		"{}":                                     "damaged",
		`{"format": 1, "values": [["a", null]]}`: "damaged at value 1",
		`{"format": 2, "values": "packed"}`:      "newer than this build",
	} {
		store := openStore(t)
		must(t, store.files.Replace("save/main/a.json", []byte(text)))
		must(t, store.set("main", "b", "k", value.Bool(true)))
		refused(t, store.set("main", "a", "k", value.Bool(true)), want)
		_, err := store.duplicate("main", "b", "a")
		refused(t, err, "save/main/a.json")
		_, err = store.remove("main", "a")
		refused(t, err, want)
		store.Close()
		if got := onDisk(store, "a"); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestLimitsRefuseAndChangeNothing(t *testing.T) {
	store := openStore(t)
	nested := value.Number(1)
	for range maxDepth {
		nested = value.Table(value.Named("in", nested))
	}
	must(t, store.set("main", "a", "0", nested))
	refused(t, store.set("main", "a", "0", value.List(nested)), "limit of 16")
	refused(t, store.set("main", "a", "0", value.NodeRef(value.Node{Index: 1})), "node")
	must(t, store.set("main", "a", "1", value.String(strings.Repeat("x", 3<<20))))
	refused(t, store.set("main", "a", "0", value.String(strings.Repeat("x", 1<<20))), "4 MB")
	for key := 1; key < maxKeys; key++ {
		must(t, store.set("main", "a", strconv.Itoa(key), value.Bool(true)))
	}
	refused(t, store.set("main", "a", "more", value.Bool(true)), "10000 keys")
	if got, err := store.get("main", "a", "0"); !got.Equal(nested) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, name := range []string{"", "..", "../b", "a/b", `a\b`, ".a", "a\n", strings.Repeat("a", 51)} {
		refused(t, store.set("main", name, "k", value.Bool(true)), "slot name")
	}
	for slot := 1; slot < maxSlots; slot++ {
		must(t, store.set("main", strconv.Itoa(slot), "k", value.Bool(true)))
	}
	refused(t, store.set("main", "more", "k", value.Bool(true)), "100 slots")
}

func TestACopiedSlotOutlivesItsSource(t *testing.T) {
	store := openStore(t)
	must(t, store.set("main", "a", "k", value.Number(1)))
	_, err := store.duplicate("main", "a", "Été 2")
	must(t, err)
	must(t, store.set("main", "a", "k", value.Number(2)))
	must(t, store.flush(Folder))
	_, err = store.remove("main", "a")
	must(t, err)
	store.Close()
	if names, _ := store.names("main"); !slices.Equal(names, []string{"Été 2"}) || !strings.Contains(onDisk(store, "Été 2"), `["k",1]`) {
		t.Errorf("got %q, holding %s", names, onDisk(store, "Été 2"))
	}
}
