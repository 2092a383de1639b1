package cli

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/remote"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/hosting"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
)

type roomCommands struct {
	List  roomListCommand  `cmd:"" help:"Show the players and script groups of a running room."`
	Kick  roomKickCommand  `cmd:"" help:"Put a player out of a running room."`
	Unban roomUnbanCommand `cmd:"" help:"Let a banned address into a running room again."`
	Cap   roomCapCommand   `cmd:"" help:"Change how many players a running room seats."`
	Group roomGroupCommand `cmd:"" help:"Switch a script group of a running room off or on."`
}

// The commands that a room's server takes. Each answers with the room's status.
const (
	commandRoomList  = "room.list"
	commandRoomKick  = "room.kick"
	commandRoomUnban = "room.unban"
	commandRoomCap   = "room.cap"
	commandRoomGroup = "room.group"
)

type kickArguments struct {
	Player string        `json:"player"`
	Reason string        `json:"reason"`
	Ban    time.Duration `json:"ban,omitempty"`
}

type unbanArguments struct {
	Address netip.Addr `json:"address"`
}

type capArguments struct {
	MaxPlayers int `json:"maxPlayers"`
}

type groupArguments struct {
	Group string `json:"group"`
	On    bool   `json:"on"`
}

func handleRoom(control *remote.Server, host *server.Server) {
	status := func(err error) (hosting.Status, error) { return hosting.StatusOf(host), err }
	remote.Handle(control, commandRoomList, func(remote.Nothing) (hosting.Status, error) { return status(nil) })
	remote.Handle(control, commandRoomKick, func(asked kickArguments) (hosting.Status, error) {
		return status(hosting.Kick(host, asked.Player, asked.Reason, asked.Ban))
	})
	remote.Handle(control, commandRoomUnban, func(asked unbanArguments) (hosting.Status, error) {
		return status(hosting.Unban(host, asked.Address))
	})
	remote.Handle(control, commandRoomCap, func(asked capArguments) (hosting.Status, error) {
		return status(hosting.Cap(host, asked.MaxPlayers))
	})
	remote.Handle(control, commandRoomGroup, func(asked groupArguments) (hosting.Status, error) {
		return status(hosting.SwitchGroup(host, asked.Group, asked.On))
	})
}

type roomFlags struct {
	hostFlag
	JSON bool `name:"json" help:"Print the room's players, cap, bans and groups as one JSON document."`
}

type roomListCommand struct {
	roomFlags
}

// Run prints the room.
func (r *roomListCommand) Run(c *console) error {
	return operate(c, r.roomFlags, commandRoomList, remote.Nothing{})
}

type roomKickCommand struct {
	Player string        `arg:"" help:"The player's id or slot."`
	Reason string        `help:"What the player is told."`
	Ban    time.Duration `placeholder:"TIME" help:"Keep the player's address out for this long, such as 10m."`
	roomFlags
}

// Run kicks the player, and prints the room.
func (r *roomKickCommand) Run(c *console) error {
	if err := hosting.CheckBan(r.Ban); err != nil {
		return err
	}
	return operate(c, r.roomFlags, commandRoomKick, kickArguments{r.Player, r.Reason, r.Ban})
}

type roomUnbanCommand struct {
	Address netip.Addr `arg:"" help:"The address, without a port."`
	roomFlags
}

// Run ends the ban, and prints the room.
func (r *roomUnbanCommand) Run(c *console) error {
	return operate(c, r.roomFlags, commandRoomUnban, unbanArguments{r.Address})
}

type roomCapCommand struct {
	Players int `arg:"" help:"The most players. Nobody who is in the room is put out."`
	roomFlags
}

// Run sets the cap, and prints the room.
func (r *roomCapCommand) Run(c *console) error {
	if err := hosting.CheckCap("the cap", r.Players); err != nil {
		return err
	}
	return operate(c, r.roomFlags, commandRoomCap, capArguments{r.Players})
}

type roomGroupCommand struct {
	Group string `arg:"" help:"The name of the script group."`
	State string `arg:"" enum:"off,on" help:"One of ${enum}."`
	roomFlags
}

// Run switches the group, and prints the room.
func (r *roomGroupCommand) Run(c *console) error {
	return operate(c, r.roomFlags, commandRoomGroup, groupArguments{r.Group, r.State == "on"})
}

func operate[Arguments any](c *console, flags roomFlags, command string, arguments Arguments) error {
	pid, err := findRoom(c, flags.PID)
	if err != nil {
		return err
	}
	status, err := remote.Call[hosting.Status](c.ctx, pid, command, arguments)
	if err != nil {
		return c.failIfRefused(err)
	}
	if flags.JSON {
		return printJSON(c, status)
	}
	return printRoom(c, status)
}

// findRoom passes over the games that are not servers, as players on the same machine are.
func findRoom(c *console, pid int) (int, error) {
	hosts, err := remote.Hosts(c.ctx)
	if err != nil {
		return 0, err
	}
	var rooms []string
	found := 0
	for _, host := range hosts {
		if host.Serves && (pid == 0 || pid == host.PID) {
			rooms, found = append(rooms, fmt.Sprintf("%d (%s)", host.PID, host.Project)), host.PID
		}
	}
	switch {
	case len(rooms) == 1:
		return found, nil
	case len(rooms) > 1:
		return 0, fmt.Errorf("%d rooms are running; choose one with --pid: %s", len(rooms), strings.Join(rooms, ", "))
	case pid != 0:
		return 0, fmt.Errorf("no room of yours is answering as process %d", pid)
	default:
		return 0, errors.New("no room of yours is running; start one with `bulkhead serve`")
	}
}

func printRoom(c *console, status hosting.Status) error {
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "%s of at most %d\n", plural(len(status.Players), "player"), status.MaxPlayers)
	if len(status.Players) > 0 {
		_, _ = fmt.Fprintln(table, "\nID\tSLOT\tADDRESS\tPING MS\tSENT KB\tRECEIVED KB")
	}
	for _, player := range status.Players {
		_, _ = fmt.Fprintf(table, "%s\t%d\t%s\t%.0f\t%d\t%d\n", player.ID, player.Slot, player.Address, player.RoundTripMs, player.BytesSent/1000, player.BytesReceived/1000)
	}
	if len(status.Bans) > 0 {
		_, _ = fmt.Fprintln(table, "\nBANNED\tUNTIL")
	}
	for _, ban := range status.Bans {
		_, _ = fmt.Fprintf(table, "%v\t%s\n", ban.Address, ban.Until.Local().Format(time.DateTime))
	}
	_, _ = fmt.Fprintln(table, "\nGROUP\tSTATE")
	for _, group := range status.Groups {
		state := "off"
		if group.On {
			state = "on"
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\n", logbook.Printable(group.Name), state)
	}
	return table.Flush()
}
