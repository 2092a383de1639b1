package sdk

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// server answers the host, script processes and other plugins, one request at a time.
type server struct {
	plugin    Plugin
	manifest  *decl.Manifest
	engine    *Engine
	exit      func(status int)
	functions map[string]*decl.Function
	// follower is nil unless the plugin is a Watcher.
	follower *follower
	systems  systems
	// links holds the host's link and then the clients'.
	links   []*shm.Link
	encoder wire.Encoder
	step    wire.Step
	outcome wire.Outcome
	call    Call
	edits   Edits
	ground  groundBuffers
	changes Changes
	// records gathers those of a restore that comes in several messages.
	records []Record
	// The steps live here so that passing one to the plugin allocates nothing.
	fields FieldsStep
	forces ForcesStep
	solve  SolveStep
	view   ViewStep
}

func (s *server) run(started chan<- error) {
	err := s.plugin.Start(s.engine)
	started <- err
	if err != nil {
		return
	}
	s.links = []*shm.Link{s.engine.child.Host}
	s.engine.child.Relink = s.engine.relink
	for err == nil {
		shm.Wait(time.Hour, s.links...)
		s.serveClients()
		if s.links[0].Ready() {
			err = s.serveHost()
		}
	}
	// A plugin is of no use without its host, and must not outlive it.
	if !errors.Is(err, shm.ErrClosed) {
		s.engine.log.Error("the link to the host broke: " + err.Error())
		s.exit(1)
		return
	}
	s.exit(0)
}

func (s *server) serveClients() {
	for index := len(s.links) - 1; index > 0; index-- {
		if client := s.links[index]; client.Ready() && s.serveClient(client) != nil {
			client.Close()
			s.links = slices.Delete(s.links, index, index+1)
		}
	}
}

// serveClient answers one query. A client may be a script process that has
// been taken over, so every request is checked and bounded.
func (s *server) serveClient(client *shm.Link) error {
	message, err := client.Take()
	if err != nil {
		return err
	}
	kind, body := wire.Open(message)
	if kind != wire.KindCall {
		return client.Send(s.answerGround(kind, &body))
	}
	return s.reply(client, s.replyTo(&body, true))
}

func (s *server) serveHost() error {
	host := s.links[0]
	message, err := host.Take()
	if err != nil {
		return err
	}
	kind, body := wire.Open(message)
	switch kind {
	case wire.KindStep:
		if err := s.step.Decode(&body); err != nil {
			return err
		}
		if s.runPhase(); s.step.Phase != wire.PhaseView {
			if err := s.checkpoint(); err != nil {
				return err
			}
		}
		if err := s.flushNotices(); err != nil {
			return err
		}
		return host.Send(s.outcome.Encode(&s.encoder))
	case wire.KindCall:
		return s.reply(host, s.replyTo(&body, false))
	case wire.KindScriptEnded:
		return s.reply(host, s.endScript(&body))
	case wire.KindDeliver:
		return s.reply(host, wire.NewReply(nil, s.takeDelivery(&body)))
	case wire.KindModelSaved:
		return s.reply(host, wire.NewReply(nil, s.takeSavedModel(&body)))
	case wire.KindSync:
		s.catchUp()
		return s.reply(host, wire.Reply{})
	case wire.KindPing:
		return host.Send(wire.Reply{}.Encode(&s.encoder))
	case wire.KindCheckpoint:
		s.catchUp()
		if err := s.checkpoint(); err != nil {
			return err
		}
		return s.reply(host, wire.Reply{})
	case wire.KindRestore:
		return s.reply(host, wire.NewReply(nil, s.restore(&body)))
	case wire.KindAttach:
		client, err := s.engine.child.Attach(&body)
		if client != nil {
			s.links = append(s.links, client)
		}
		return s.reply(host, wire.NewReply(nil, err))
	default:
		return s.reply(host, wire.Reply{Error: fmt.Sprintf("this plugin's SDK does not know message %d", kind)})
	}
}

// reply sends a reply, or the reason why it cannot be sent.
func (s *server) reply(link *shm.Link, reply wire.Reply) error {
	if link == s.links[0] {
		if err := s.flushNotices(); err != nil {
			return err
		}
	}
	if err := link.Send(reply.Encode(&s.encoder)); err != nil {
		return link.Send(wire.NewReply(nil, err).Encode(&s.encoder))
	}
	return nil
}

func (s *server) catchUp() {
	if s.follower != nil {
		s.follower.catchUp()
	}
}
