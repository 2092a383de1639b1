package windowtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestASceneThatChangesOnDiskIsLoadedOrAskedAbout(t *testing.T) {
	d := newDesk(t, "", yard(""))
	pull := func(from, to string) { d.write(mainScene, strings.ReplaceAll(d.read(mainScene), from, to)) }
	d.open()
	pull("Shed", "Barn")
	d.find("node/Barn")

	d.rename("Crate", "Dropped")
	pull("Barn", "Stable")
	d.expectIn("toast", "changed on disk")
	d.press("ctrl+s")
	d.expect("dialog", "Changed on disk")
	d.shot("changed-on-disk")
	d.click("button/Reload")
	d.find("node/Stable")

	d.rename("Crate", "Kept")
	pull("Stable", "Sty")
	d.press("ctrl+q")
	d.click("button/Save", "button/Overwrite")
	d.awaitExit()
	if text := d.read(mainScene); !strings.Contains(text, "Kept") || !strings.Contains(text, "Stable") {
		t.Errorf("the scene is:\n%s", text)
	}
}

func TestAnAutosaveFollowsAFileThatMovedAfterTheCrash(t *testing.T) {
	d := newDesk(t, "", yard(`{"path": "idle.lua"}`))
	d.write("idle.lua", "function update() end")
	d.open()
	d.rename("Crate", "Crashed")
	d.await("an autosave and a sidecar", func(report.Frame) bool {
		kept, _ := filepath.Glob(filepath.Join(d.home, "bulkhead", "autosaves", "*", "*.autosave"))
		sidecars, _ := filepath.Glob(filepath.Join(d.project, "*.lua.bhid"))
		return len(kept) > 0 && len(sidecars) > 0
	})
	d.kill()
	d.must(os.Rename(filepath.Join(d.project, "idle.lua"), filepath.Join(d.project, "rest.lua")))
	d.open()
	d.click("button/Recover")
	d.find("node/Crashed")
	d.find("viewport")
	d.press("ctrl+s")
	d.expectSaved(mainScene, "rest.lua")
}

func TestAModelFromTheDesktopIsImportedAndPlaced(t *testing.T) {
	d := viewportDesk(t, 0, `{"name": "Wall", "position": [0, 0, -0.5], "scale": [20, 20, 1], "components": {"Mesh": {}}}`, nil)
	rock, err := os.ReadFile("../../../../configs/playground/models/rock.glb")
	d.must(err)
	outside := filepath.Join(t.TempDir(), "old rock.glb")
	d.must(os.WriteFile(outside, rock, 0o600))
	d.dropFile(outside, "viewport")
	row := d.find("file/models/old rock.glb")
	d.moveTo(row.Left+40, (row.Top+row.Bottom)/2)
	d.holding("mouse", "1", func() {
		d.nudge(12, 0)
		d.pointAt(2, 3)
	})
	d.expectIn("field/Mesh/model", "models/old rock.glb")
	d.awaitVector("primary position", "the rock on the wall", func(at geom.Vec3) bool { return at.Distance(geom.V(2, 3, 0)) < 0.1 })
	d.shot("dropped-model")
}
