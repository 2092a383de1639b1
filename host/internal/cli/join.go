package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/bot"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

type joinCommand struct {
	Address string `arg:"" help:"The invitation that the server printed. HOST:PORT is enough on loopback."`
	runCommand
	windowFlags
	Token    string  `env:"BULKHEAD_ROOM_TOKEN" help:"The room's token, if the invitation leaves it out."`
	Headless bool    `help:"Play with no window, in step with the wall clock, and report as run does."`
	Bot      bool    `help:"With --headless, play by itself: run at the nearest other player, aim and fire."`
	BotSeed  *uint64 `placeholder:"SEED" help:"Seed the bot's choices. The default is a new seed each time."`
}

// joinReport is what `join --headless --json` prints.
type joinReport struct {
	game.Report
	Room client.Report `json:"room"`
}

// Run plays in a room until the player leaves it or loses it.
func (j *joinCommand) Run(c *console) error {
	flags := &j.runCommand
	options := game.Options{RealTime: true, Sound: !j.Headless && !j.Mute, TimeBodies: flags.Bodies}
	invitation, err := transport.ParseInvitation(j.Address)
	frames, lengthErr := flags.length()
	if err := errors.Join(err, lengthErr, j.check(), flags.apply(&options)); err != nil {
		return err
	}
	invitation.Token = cmp.Or(invitation.Token, j.Token)
	return withProject(flags.Project, func(files *project.Project) error {
		link, err := room.Dial(c.ctx, invitation, files)
		if err != nil {
			return err
		}
		defer link.Close()
		return flags.openGame(c, files, room.ClientOptions(link, options), func(opened *game.Game) error {
			player := room.Join(link, opened)
			if j.Bot {
				bot.New(*cmp.Or(j.BotSeed, new(rand.Uint64()))).Drive(player)
			}
			return flags.begin(c, opened, func() error { return j.play(c, player, frames) })
		})
	})
}

// hideTapeOfJoin keeps out of the help those flags of `run` that `join` knows only to refuse.
func hideTapeOfJoin(parser *kong.Kong) error {
	for _, command := range parser.Model.Children {
		for _, flag := range command.Flags {
			if command.Name == "join" && (flag.Name == "record" || strings.HasPrefix(flag.Name, "replay")) {
				flag.Hidden = true
			}
		}
	}
	return nil
}

// check refuses the flags that would do nothing.
func (j *joinCommand) check() error {
	switch flags := &j.runCommand; {
	case !j.Headless && (flags.Frames != nil || flags.Seconds != nil || flags.JSON || flags.Alloc || flags.Bodies):
		return errors.New("--frames, --seconds, --json, --alloc and --bodies are accepted only with --headless")
	case j.Bot && !j.Headless || j.BotSeed != nil && !j.Bot:
		return errors.New("--bot is accepted only with --headless, and --bot-seed only with --bot")
	case flags.Record != "" || flags.Replay != "" || len(flags.ReplayPlugin) > 0:
		return errors.New("--record and --replay are not accepted on a player's side; record the room with `serve --record`")
	case j.Headless && j.Size != nil:
		return errors.New("--size is not accepted with --headless")
	default:
		return transport.CheckToken(j.Token)
	}
}

func (j *joinCommand) play(c *console, player *client.Client, frames int) error {
	flags := &j.runCommand
	if flags.Scene != "" || flags.Seed != nil {
		c.book.Logf(zerolog.InfoLevel, "in a room the server chooses the scene and the seed")
	}
	// Frames count from the seating, so that a short run is not spent waiting for it.
	for player.Waiting() == 0 && c.ctx.Err() == nil {
		if err := player.Err(); err != nil {
			return fmt.Errorf("cannot join the room: %w", err)
		}
		time.Sleep(shortestFrame)
	}
	if !j.Headless {
		return j.show(c, player.Game, player.Err)
	}
	flags.Realtime = true
	var last client.Report
	player.Game.BetweenFrames(func() { last = player.Report() })
	return flags.report(c, player.Game, frames, func(report game.Report) any { return joinReport{report, last} })
}
