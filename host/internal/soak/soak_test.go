package main

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio"
	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestMain(m *testing.M) { roomtest.Main(m) }

func run(t *testing.T, chosen settings) (checks []check, table string, passed bool) {
	if _, err := supervisor.Locate(audio.Program); err != nil {
		folder := t.TempDir()
		if err := programtest.BuildWithCgo(folder+"/", programtest.Module+"/host/cmd/"+audio.Program); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
	}
	chosen.island, chosen.seed, chosen.progress = "../../../configs/island", 1, io.Discard
	checks, err := soak(t.Context(), chosen)
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	passed = printTable(&printed, checks)
	return checks, printed.String(), passed
}

func TestTheIslandLosesNothingWhileEachChildIsKilledAndFrozen(t *testing.T) {
	if _, table, passed := run(t, settings{length: time.Minute, gap: 3 * time.Second}); !passed {
		t.Errorf("the table is\n%s", table)
	}
}

func TestEveryCheckNoticesTheHarmThatItIsFor(t *testing.T) {
	const frames = dayFrames + framesASecond
	var hoard []byte
	meddle := func(played *island, frame int) {
		switch frame {
		case 0:
			played.World().Destroy(played.find("Sea"))
		case frames * 2 / 3:
			hoard = leak(t)
		case frames - 1:
			lose(t, played)
		}
	}
	checks, table, passed := run(t, settings{length: frames * time.Second / framesASecond, gap: time.Hour, meddle: meddle})
	runtime.KeepAlive(hoard)
	for _, row := range checks {
		if row.passed || passed {
			t.Fatalf("%q passes:\n%s", row.name, table)
		}
	}
}

// lose undoes what the game has done, behind the ledger's back.
func lose(t *testing.T, played *island) {
	played.call("terrain.revert", value.NodeRef(played.find("Ground")))
	played.call("space.warp", value.Number(1))
	for field := range 20 {
		played.call("scatter.restore", value.Number(float64(field+1)))
	}
	played.call("terrain.sculpt", value.Vector(geom.Vec3{}), value.Number(-1))
	// Once the saves' folder is a file, nothing more is written.
	saves := filepath.Join(played.Files().Dir, "save")
	if os.RemoveAll(saves) != nil || os.WriteFile(saves, nil, 0o666) != nil {
		t.Fatal("the saves are still there")
	}
}

// leak makes the host and its children hold more of everything until the test ends. It returns the heap's share.
func leak(t *testing.T) []byte {
	for index := range 100 {
		// Neighbours with the same protection would be one mapping.
		page, err := syscall.Mmap(-1, 0, 4096, []int{syscall.PROT_READ, syscall.PROT_NONE}[index%2], syscall.MAP_PRIVATE|syscall.MAP_ANON)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = syscall.Munmap(page) })
	}
	// Another game is a whole set of children, with their descriptors and mappings.
	folder := t.TempDir()
	if err := prepare(folder, "../../../configs/island"); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		extra, err := openIsland(t.Context(), folder, 1, false)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(extra.close)
	}
	return []byte(strings.Repeat("x", 128<<20))
}
