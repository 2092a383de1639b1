package rack_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/rack"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
)

const config = "name = 'Game' # mine\nentry_scene = 'main.scene.json'\n\n[plugins.water]\nenabled = false\n"

// bench is plugins whose swaps end when the test says.
type bench struct {
	started []string
	done    func(error)
}

func (b *bench) Statuses() []slots.Status { return []slots.Status{{Slot: "physics"}} }

func (b *bench) Swap(_, use string, done func(error)) {
	b.started, b.done = append(b.started, use), done
}

func (b *bench) Restart(_ string, done func(error)) { b.done = done }

func setUp(t *testing.T) (*rack.Rack, *bench, string) {
	t.Helper()
	folder := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("PATH", folder)
	for _, name := range []string{project.ConfigName, "own", "bulkhead-physics-two", "bulkhead-water-two", "bulkhead-speaker", "bulkhead-odd"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(config), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	files, err := project.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	plugins := &bench{}
	return rack.New(files, plugins), plugins, folder
}

func TestOnlyProgramsThatMightFitAreOffered(t *testing.T) {
	plugins, _, _ := setUp(t)
	if got := plugins.Programs("physics"); !slices.Equal(got, []string{"bulkhead-odd", "bulkhead-physics-two"}) {
		t.Errorf("got %q", got)
	}
}

func TestAPathRunsOnlyWithConsentForThatBuild(t *testing.T) {
	plugins, running, folder := setUp(t)
	request := plugins.Consider("physics", "./own")
	if plugins.Swap(request, rack.Answer{}); len(running.started) > 0 || !errors.Is(plugins.Job("physics").Err, slots.ErrNotAllowed) {
		t.Fatalf("unasked, it started %q and said %v", running.started, plugins.Job("physics").Err)
	}
	for _, remember := range []bool{false, true} {
		plugins.Swap(request, rack.Answer{Allow: true, Remember: remember})
		if running.done(nil); plugins.Consider("physics", "./own").NeedsConsent == remember {
			t.Errorf("with Remember %v, so is NeedsConsent", remember)
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "own"), []byte("another build"), 0o700); err != nil || !plugins.Consider("physics", "./own").NeedsConsent {
		t.Errorf("another build needs no consent (%v)", err)
	}
	if plugins.Consider("physics", "bulkhead-physics-two").NeedsConsent {
		t.Error("an installed program needs consent")
	}
}

func TestAChoiceIsKeptOnlyOnceItHasWorked(t *testing.T) {
	plugins, running, folder := setUp(t)
	var deeds []action.Deed
	plugins.Record = func(_ string, deed action.Deed) { deeds = append(deeds, deed) }
	for _, outcome := range []error{errors.New("not a plugin"), nil} {
		plugins.Swap(plugins.Consider("physics", filepath.Join(folder, "own")), rack.Answer{Allow: true, Keep: true})
		if plugins.Job("physics").Doing != "swapping" {
			t.Errorf("the job is %+v", plugins.Job("physics"))
		}
		running.done(outcome)
		want := config
		if outcome == nil {
			want += "\n[plugins.physics]\nuse = \"./own\"\n"
		}
		text, _ := os.ReadFile(filepath.Join(folder, project.ConfigName))
		if job := plugins.Job("physics"); string(text) != want || job != (rack.Job{Err: outcome}) {
			t.Errorf("the job is %+v and the file\n%s", job, text)
		}
	}
	err := action.Perform(action.Reversed(deeds))
	if text, _ := os.ReadFile(filepath.Join(folder, project.ConfigName)); err != nil || string(text) != config {
		t.Errorf("undoing gave %v and the file\n%s", err, text)
	}
}
