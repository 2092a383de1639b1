package hosting

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// SwitchGroup switches a script group off or on, on the server and on every player's side. Call it between frames.
func SwitchGroup(host *server.Server, name string, on bool) error {
	if err := host.Game.Scripts().SwitchGroup(name, on); err != nil {
		return err
	}
	host.Broadcast(switchMessage(name, on))
	state := "off"
	if on {
		state = "on"
	}
	host.Logf(zerolog.InfoLevel, "the operator switched the script group %s %s", name, state)
	return nil
}

func switchMessage(group string, on bool) *packet.Message {
	return &packet.Message{Topic: packet.TopicGroup, Name: group, Data: value.Bool(on)}
}

// Serve has a server tell each player who joins of the groups that are off.
func Serve(host *server.Server) {
	host.Add(server.Part{Joined: func(player *server.Player) {
		for _, group := range host.Game.Scripts().Groups() {
			if !group.On {
				player.Send(switchMessage(group.Name, false))
			}
		}
	}})
}

// Join has a player's side switch its groups as the server does.
func Join(player *client.Client) {
	player.Add(client.Part{Heard: func(message *packet.Message) error {
		if message.Topic != packet.TopicGroup {
			return nil
		}
		return player.Game.Scripts().SwitchGroup(message.Name, message.Data.Bool())
	}})
}
