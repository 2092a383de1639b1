package cli

import (
	"cmp"
	"math/rand/v2"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

// closingWords are what players are told when a server ends.
const closingWords = "the server has shut down"

type serveCommand struct {
	gameFlags
	Listen         string `placeholder:"ADDR" default:"127.0.0.1:7777" help:"The UDP address to listen on. With no host it is on loopback, and port 0 is any that is free."`
	Token          string `env:"BULKHEAD_ROOM_TOKEN" help:"Admit only players whose invitation has this token."`
	InvitationFile string `placeholder:"FILE" help:"Write the invitation to this file too, once the room is open."`
	hostingFlags
	JSON bool `name:"json" help:"Print a report as one JSON document at the end, and the invitation on standard error."`
}

// serveReport is what `serve --json` prints.
type serveReport struct {
	game.Report
	Room server.Report `json:"room"`
}

// Run keeps a room open until a signal comes or a script quits.
func (s *serveCommand) Run(c *console) error {
	if s.Replay != "" {
		// A replay has its players and its saved world in the recording, so it needs no network.
		return (&runCommand{gameFlags: s.gameFlags, FPS: 1, JSON: s.JSON}).Run(c)
	}
	options := game.Options{Seed: rand.Uint64(), RealTime: true}
	admission := server.Options{Address: s.Listen, Token: s.Token}
	if err := cmp.Or(s.apply(&options), transport.CheckToken(s.Token), s.prepare(&admission)); err != nil {
		return err
	}
	c, release := s.outlastSignal(c)
	defer release()
	return withProject(s.Project, func(files *project.Project) error {
		return s.openTaped(c, files, room.ServerOptions(files, options), func(opened *game.Game) error {
			host, err := room.Serve(opened, admission)
			if err != nil {
				return err
			}
			defer host.Close(closingWords)
			s.served = host
			return s.begin(c, opened, func() error { return s.serve(c, host) })
		})
	})
}

func (s *serveCommand) serve(c *console, host *server.Server) error {
	ended, err := s.host(c, host, func() error { return s.invite(c, host.Invitation()) })
	if err != nil {
		return err
	}
	defer ended()
	report := serveReport{Room: host.Report()}
	host.Close(closingWords)
	if report.Report = host.Game.Finish(); s.JSON {
		return cmp.Or(printJSON(c, report), failedUnless(report.OK))
	}
	return failedUnless(report.OK)
}
