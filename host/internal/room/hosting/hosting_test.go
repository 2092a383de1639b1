package hosting_test

import (
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/hosting"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
)

func TestMain(m *testing.M) {
	roomtest.Main(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, want an error with %q", err, words)
	}
}

// openRoom has a node that each of two groups moves on the server, and a script of the mods on each player's side.
func openRoom(t *testing.T) *roomtest.Room {
	const mover = "function update(node) node.x += 1 end"
	return roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"project.toml": "name = \"Room\"\nentry_scene = \"main.scene.json\"\n[[script_group]]\nname = \"mods\"\nscripts = [\"mods/**\"]\n",
		"main.scene.json": `{"entities": [{"name": "Ours", "scripts": [{"path": "ours.lua"}]}, {"name": "Theirs", "scripts": [{"path": "mods/theirs.lua"}]},
			{"name": "Show", "components": {"Multiplayer": {"runtime": "presentation"}}, "scripts": [{"path": "mods/show.lua"}]}]}`,
		"ours.lua": mover, "mods/theirs.lua": mover, "mods/show.lua": `function update() log("shown") end`,
	}})
}

func TestAGroupThatIsOffRunsOnNoSideUntilItIsOnAgain(t *testing.T) {
	room := openRoom(t)
	early := room.Join()
	room.Until("the mod is shown", func() bool { return early.Logged("shown") > 0 })
	must(t, hosting.SwitchGroup(room.Server.Server, "mods", false))
	late := room.Join()
	room.Step(3)
	ours, theirs, shown := room.Server.Position("Ours").X, room.Server.Position("Theirs").X, early.Logged("shown")
	room.Step(20)
	if moved := room.Server.Position("Ours").X - ours; moved != 20 || room.Server.Position("Theirs").X != theirs {
		t.Fatalf("the game moved %g, and the mod %g", moved, room.Server.Position("Theirs").X-theirs)
	}
	if early.Logged("shown") != shown || late.Logged("shown") != 0 {
		t.Fatalf("the players ran the mod %d and %d times", early.Logged("shown")-shown, late.Logged("shown"))
	}
	must(t, hosting.SwitchGroup(room.Server.Server, "mods", true))
	room.Until("the mod runs everywhere", func() bool {
		return room.Server.Position("Theirs").X > theirs && early.Logged("shown") > shown && late.Logged("shown") > 0
	})
	wantError(t, hosting.SwitchGroup(room.Server.Server, "mod", false), "mods")
	if room.Server.Errors()+early.Errors()+late.Errors() > 0 {
		t.Error("switching was an error")
	}
}

func TestACapKeepsNewPlayersOutAndAKickSaysWhy(t *testing.T) {
	room := openRoom(t)
	host, first, second := room.Server.Server, room.Join(), room.Join()
	wantError(t, hosting.Cap(host, 0), "from 1 to 256")
	must(t, hosting.Cap(host, 1))
	_, err := client.Dial(t.Context(), host.Invitation())
	wantError(t, err, "full")
	wantError(t, hosting.Kick(host, "p9", "", 0), "p1, p2")
	wantError(t, hosting.Kick(host, "2", strings.Repeat("x", 201), 0), "up to 200")
	must(t, hosting.Kick(host, "2", "spoiling", 0))
	if status := hosting.StatusOf(host); len(status.Players) != 1 || status.Players[0].ID != first.ID || status.MaxPlayers != 1 {
		t.Errorf("the status is %+v", status)
	}
	room.Until("the player hears", func() bool { return second.Err() != nil })
	wantError(t, second.Err(), "kicked by the operator: spoiling")
	must(t, first.Err())
}

func TestABannedAddressStaysOutUntilTheBanIsLiftedOrOver(t *testing.T) {
	room := openRoom(t)
	host, bystander, pest := room.Server.Server, room.Join(), room.Join()
	loading, err := client.Dial(t.Context(), host.Invitation())
	must(t, err)
	wantError(t, hosting.Kick(host, pest.ID, "", -time.Second), "such as 10m")
	must(t, hosting.Kick(host, pest.ID, "", time.Hour))
	_, err = client.Dial(t.Context(), host.Invitation())
	wantError(t, err, "banned this address")
	loading.Ready()
	room.Until("one who was already past the door is refused", func() bool { return loading.Err() != nil })
	wantError(t, loading.Err(), "banned this address")
	must(t, bystander.Err())

	loopback := netip.MustParseAddr("127.0.0.1")
	if bans := hosting.StatusOf(host).Bans; len(bans) != 1 || bans[0].Address != loopback {
		t.Fatalf("the bans are %v", bans)
	}
	must(t, hosting.Unban(host, loopback))
	wantError(t, hosting.Unban(host, loopback), "not banned")
	must(t, hosting.Kick(host, room.Join().ID, "", time.Millisecond))
	room.Until("the ban is over", func() bool { return len(hosting.StatusOf(host).Bans) == 0 })
	room.Join()
}

func TestARoomSavesAtIntervalsAndAtTheEndAndResumes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new", "room.world")
	room := openRoom(t)
	saver, err := hosting.StartAutosave(room.Server.Server, file, time.Millisecond)
	must(t, err)
	room.Until("a later world is saved", func() bool {
		data, err := os.ReadFile(file)
		must(t, err)
		saved, err := snapshot.Decode(data)
		must(t, err)
		return saved.Time > 0.5
	})
	saver.Finish()
	reached := room.Server.Position("Ours").X

	next := openRoom(t)
	_, err = hosting.StartAutosave(next.Server.Server, file, time.Hour)
	must(t, err)
	if resumed := next.Server.Position("Ours").X; resumed != reached {
		t.Fatalf("it resumed at %g, where it had reached %g", resumed, reached)
	}
	player := next.Join()
	next.Until("a player sees it go on", func() bool { return player.Position("Ours").X > reached })
}

func TestASaveThatCannotBeResumedIsLeftAlone(t *testing.T) {
	file := filepath.Join(t.TempDir(), "notes.txt")
	must(t, os.WriteFile(file, []byte("not a world"), 0o600))
	host := openRoom(t).Server.Server
	for _, path := range []string{file, filepath.Dir(file), filepath.Join(file, "below")} {
		_, err := hosting.StartAutosave(host, path, time.Hour)
		wantError(t, err, path)
	}
	if kept, _ := os.ReadFile(file); string(kept) != "not a world" {
		t.Errorf("the file now holds %q", kept)
	}
}

func TestDrainingEndsAtItsLimitThoughAPlayerStays(t *testing.T) {
	room := openRoom(t)
	room.Join()
	before := room.Server.Tick()
	hosting.Drain(t.Context(), room.Server.Server, time.Second)
	if room.Server.Tick() == before {
		t.Error("the room did not play on")
	}
	_, err := client.Dial(t.Context(), room.Server.Invitation())
	wantError(t, err, "closing")
}
