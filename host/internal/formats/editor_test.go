package formats_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/consent"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/componentgen"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/preferences"
)

const (
	storedDatabase = "project/.bulkhead/assets.bhdb"
	storedSidecar  = "project/materials/paint.toml.bhid"
)

// openLibrary returns the id of the stored material, and all that the library complained of.
func openLibrary(t *testing.T) (id library.ID, complaints error) {
	t.Helper()
	assets := library.Open(openProject(t), library.Options{Report: func(err error) { complaints = errors.Join(complaints, err) }})
	defer assets.Close()
	assets.Wait()
	assets.Poll()
	paint, _ := assets.Index().ByPath("materials/paint.toml")
	return paint.ID, complaints
}

func TestAStoredSidecarAndAStoredDatabaseEachKeepAnAssetsID(t *testing.T) {
	for _, lost := range []string{storedDatabase, storedSidecar} {
		t.Run("without "+filepath.Base(lost), func(t *testing.T) {
			workOnCopy(t)
			must(t, os.Remove(lost))
			if id, complaints := openLibrary(t); id != 0xa72e134b6b9aad96 || complaints != nil {
				t.Errorf("got %v, and %v", id, complaints)
			}
		})
	}
}

func TestAStoredGraphOpensAndOwnsItsScript(t *testing.T) {
	workOnCopy(t)
	sheet, err := graph.OpenSheet(openProject(t), "graphs/hop.graph.json")
	must(t, err)
	wantText(t, sheet.Script().Lua, "function start", "vec3(0, 5, 0)")
	must(t, sheet.WriteScript())
}

func openAutosave(t *testing.T) (autosave.Offer, autosave.Work, error) {
	t.Helper()
	offers := autosave.Offers("autosaves")
	if len(offers) != 1 {
		t.Fatalf("got %v", offers)
	}
	work, err := offers[0].Open()
	return offers[0], work, err
}

func TestAStoredAutosaveOfTheEditorOpens(t *testing.T) {
	workOnCopy(t)
	offer, work, err := openAutosave(t)
	must(t, err)
	const terrain = "terrain/new.terrain"
	if offer.Scene != "scenes/main.scene.json" || !strings.Contains(work.Text, `"Unsaved"`) || work.Base != "5eed" ||
		string(work.Files[terrain]) != "\x00\xff" || work.Bases[terrain] != "beef" {
		t.Errorf("got %+v, with %+v", offer, work)
	}
}

func TestStoredPreferencesOpen(t *testing.T) {
	workOnCopy(t)
	file, err := preferences.Open()
	must(t, err)
	var window struct{ Width, Zoom float64 }
	if file.Keep("window", &window); window.Width != 1400 || window.Zoom != 1.25 {
		t.Errorf("got %+v", window)
	}
}

func storedGrant() consent.Grant {
	return consent.Grant{Project: "/games/fixture", Program: "/games/fixture/bulkhead-wind", SHA256: "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}
}

func TestStoredConsentHolds(t *testing.T) {
	workOnCopy(t)
	if !storedGrant().Given() {
		t.Error("the grant is gone")
	}
}

// inspectPlugin puts the generated files in a new plugin. They are stored as text, so that no tool takes them for ours.
func inspectPlugin(t *testing.T) (*componentgen.Plugin, error) {
	t.Helper()
	if status, output := bulkhead(t, "plugin", "new", "lift"); status != 0 {
		t.Fatal(output)
	}
	for _, name := range []string{"sail_gen.go", "all_components_gen.go"} {
		must(t, os.Link("plugin/"+name+".txt", "lift/"+name))
	}
	return componentgen.Inspect("lift")
}

func TestAStoredGeneratedComponentGivesBackItsFormAndCanBeWrittenAgain(t *testing.T) {
	workOnCopy(t)
	plugin, err := inspectPlugin(t)
	must(t, err)
	if len(plugin.Generated) != 1 || plugin.Generated[0].Name != "Sail" || plugin.Generated[0].Fields[0].Default != "12" {
		t.Fatalf("got %+v", plugin.Generated)
	}
	_, err = componentgen.Write("lift", &plugin.Generated[0], nil)
	must(t, err)
}
