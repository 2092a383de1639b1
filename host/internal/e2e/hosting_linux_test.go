package e2e_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/agones"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/agones/agonestest"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/hosting"
)

const arenaProject = "../../../configs/arena"

// serveArena returns a server, and the invitation that it printed with its port.
func serveArena(t *testing.T, env []string, flags ...string) (server *host, invitation, port string) {
	t.Helper()
	server = startHost(t, env, append([]string{"serve", arenaProject, "--listen", "127.0.0.1:0", "--seed", "1", "--json"}, flags...)...)
	printed := server.await(`bulkhead join (127.0.0.1:(\d+)\S+)`)
	return server, printed[1], printed[2]
}

func startBot(t *testing.T, invitation string, seed int) *host {
	t.Helper()
	return startHost(t, nil, "join", invitation, arenaProject, "--headless", "--seconds", "600", "--json", "--bot", "--bot-seed", strconv.Itoa(seed))
}

// seatBots has bots join an empty room one after another, since a room numbers its players as they arrive.
func seatBots(server *host, invitation string, count int) []*host {
	server.t.Helper()
	bots := make([]*host, count)
	for index := range bots {
		bots[index] = startBot(server.t, invitation, index+1)
		server.await(`joined in slot ` + strconv.Itoa(index+1) + `,`)
	}
	return bots
}

// operate gives a room one of the operator's commands.
func operate(server *host, arguments ...string) (status hosting.Status) {
	server.t.Helper()
	arguments = append(append([]string{"room"}, arguments...), "--json", "--pid", strconv.Itoa(server.command.Process.Pid))
	output, err := exec.Command(filepath.Join(binaries, "bulkhead"), arguments...).CombinedOutput()
	if err != nil || json.Unmarshal(output, &status) != nil {
		server.t.Fatalf("%v: %v\n%s", arguments, err, output)
	}
	return status
}

func endCleanly(name string, ending *host, signal syscall.Signal) {
	ending.t.Helper()
	if status := ending.end(signal); status != 0 || ending.report().Warnings > 0 {
		ending.t.Errorf("%s ended with status %d: %+v", name, status, ending.report().Log)
	}
}

func TestBotsScoreKillsInTheArenaBeforeAndAfterItResumes(t *testing.T) {
	save := filepath.Join(t.TempDir(), "arena.world")
	server, invitation, _ := serveArena(t, nil, "--autosave", save)
	bots := seatBots(server, invitation, 3)
	// Three players cannot die four times without a respawn.
	for range 4 {
		server.await(`\w+ killed \w+ with the (rifle|rocket), and has [1-9]\d* points`)
	}
	endCleanly("a bot", bots[0], syscall.SIGTERM)
	endCleanly("the server", server, syscall.SIGTERM)

	server, invitation, _ = serveArena(t, nil, "--autosave", save)
	bots = seatBots(server, invitation, 2)
	server.await(`(Red killed Blue|Blue killed Red) with`)
	endCleanly("a bot of the resumed room", bots[0], syscall.SIGTERM)
	endCleanly("the resumed server", server, syscall.SIGTERM)
}

func TestAnOperatorCapsListsKicksAndSwitches(t *testing.T) {
	server, invitation, _ := serveArena(t, nil, "--max-players", "1")
	first := seatBots(server, invitation, 1)[0]
	startBot(t, invitation, 2).await("the room is full")
	if status := operate(server, "cap", "2"); status.MaxPlayers != 2 {
		t.Errorf("the cap is %d", status.MaxPlayers)
	}
	startBot(t, invitation, 2)
	server.await("p2 joined")
	operate(server, "kick", "p1", "--reason", "time for bed")
	first.await("kicked by the operator: time for bed")
	group := operate(server, "list").Groups[0].Name
	operate(server, "group", group, "off")
	if status := operate(server, "list"); len(status.Players) != 1 || status.Players[0].ID != "p2" || status.Groups[0].On {
		t.Errorf("the room is %+v", status)
	}
	if !operate(server, "group", group, "on").Groups[0].On {
		t.Error("the group stayed off")
	}
	if bans := operate(server, "kick", "p2", "--ban", "1h").Bans; len(bans) != 1 || len(operate(server, "unban", "127.0.0.1").Bans) != 0 {
		t.Errorf("the ban %v was not made, or not lifted", bans)
	}
	endCleanly("the server", server, syscall.SIGTERM)
}

// allocateArena returns a room that a stand-in for Agones has allocated, with one bot in it.
func allocateArena(t *testing.T, flags ...string) (sidecar *agonestest.Sidecar, server, player *host) {
	t.Helper()
	sidecar = agonestest.Start(t)
	server, _, port := serveArena(t, []string{agones.PortVariable + "=" + sidecar.Port()}, append(flags, "--agones", "--token", "word")...)
	server.await("waiting for the sidecar")
	number, _ := strconv.Atoi(port)
	sidecar.Open(number)
	server.await("ready to be allocated")
	sidecar.SetState("Allocated")
	server.await("has been allocated")
	player = seatBots(server, sidecar.Published("agones.dev/sdk-invitation"), 1)[0]
	eventually(t, "a health ping", func() bool { return sidecar.Calls("POST /health") > 0 })
	return sidecar, server, player
}

func TestAnAllocatedRoomAsksToBeShutDownWhenItHasEmptied(t *testing.T) {
	sidecar, server, player := allocateArena(t, "--linger", "0s")
	endCleanly("the bot", player, syscall.SIGTERM)
	eventually(t, "the shutdown", func() bool { return sidecar.State() == "Shutdown" })
	endCleanly("the server", server, syscall.SIGTERM)
}

func TestARoomDrainsUntilItsLastPlayerLeaves(t *testing.T) {
	sidecar, server, player := allocateArena(t, "--drain", "1h")
	server.signal(server.command.Process.Pid, syscall.SIGTERM)
	server.await("draining")
	startBot(t, sidecar.Published("agones.dev/sdk-invitation"), 2).await("the room is closing")
	pings := sidecar.Calls("POST /health")
	eventually(t, "a ping while draining", func() bool { return sidecar.Calls("POST /health") > pings })
	endCleanly("the bot", player, syscall.SIGTERM)
	endCleanly("the server", server, 0)
	if sidecar.State() != "Shutdown" {
		t.Errorf("Agones was left with a room that is %s", sidecar.State())
	}
}

func TestASecondSignalEndsTheDraining(t *testing.T) {
	server, invitation, _ := serveArena(t, nil, "--drain", "1h")
	player := seatBots(server, invitation, 1)[0]
	server.signal(server.command.Process.Pid, syscall.SIGINT)
	server.await("draining")
	endCleanly("the server", server, syscall.SIGINT)
	player.await("the server has shut down")
}

func TestServeRefusesBadHostingFlags(t *testing.T) {
	for flags, words := range map[string]string{
		"--agones": agones.PortVariable + " is not set", "--max-players=0": "--max-players", "--drain=-1s": "--drain", "--autosave-every=0s": "--autosave-every",
	} {
		command := exec.Command(filepath.Join(binaries, "bulkhead"), "serve", arenaProject, "--listen", "127.0.0.1:0", flags)
		command.Env = append(os.Environ(), agones.PortVariable+"=")
		if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), words) {
			t.Errorf("%s gave status %d and %s", flags, command.ProcessState.ExitCode(), output)
		}
	}
}
