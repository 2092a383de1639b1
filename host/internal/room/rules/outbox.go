package rules

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxLetters bounds the events and calls that scripts send in a frame, and the refusals that they hear of.
const maxLetters = 1024

// outbox is what players are to be sent at the end of the frame.
type outbox struct {
	// changed lists the facts that have changed, each once, and listed holds the same.
	changed []subject
	listed  map[subject]bool
	letters []letter
	// posted counts the letters that scripts have sent, and refusals the actions that have been turned away.
	posted, refusals int
}

// letter is an encoded message for one player, or if to is empty for all.
type letter struct {
	to   string
	data []byte
}

// set changes a fact. Players are sent only the last value that it has in a frame.
func (r *Referee) set(about subject, to value.Value) {
	if !r.facts.set(about, to) || r.outbox.listed[about] {
		return
	}
	if r.outbox.listed == nil {
		r.outbox.listed = map[subject]bool{}
	}
	r.outbox.listed[about] = true
	r.outbox.changed = append(r.outbox.changed, about)
}

func (o *outbox) add(to string, message *packet.Message) {
	o.letters = append(o.letters, letter{to, packet.Encode(message)})
}

// post is add for a script, and returns a reason if the frame has had its share.
func (o *outbox) post(to string, message *packet.Message) (reason string) {
	if o.posted == maxLetters {
		return reasonRate
	}
	o.posted++
	o.add(to, message)
	return ""
}

// factLetter addresses a private state to its owner.
func (r *Referee) factLetter(about subject) letter {
	fact := letter{data: packet.Encode(r.facts.message(about))}
	if about.kind == kindPrivate {
		fact.to = about.player
	}
	return fact
}

// Flush sends the frame's facts and then its messages, so that a handler reads the states that came with its message.
// Call it once the players have been sent the frame's nodes.
func (r *Referee) Flush() {
	var changed, all []letter
	for _, about := range r.outbox.changed {
		changed = append(changed, r.factLetter(about))
	}
	for _, player := range r.host.Players() {
		seated := r.seats[player.ID]
		if seated.briefed {
			seated.send(changed)
		} else {
			if all == nil {
				all = r.allFacts()
			}
			seated.briefed = true
			seated.send(all)
		}
		seated.send(r.outbox.letters)
	}
	clear(r.outbox.listed)
	r.outbox = outbox{listed: r.outbox.listed}
}

func (r *Referee) allFacts() (letters []letter) {
	for _, of := range kinds() {
		for _, about := range r.facts.subjects(of) {
			letters = append(letters, r.factLetter(about))
		}
	}
	return letters
}

func (s *seat) send(letters []letter) {
	for _, sent := range letters {
		if sent.to == "" || sent.to == s.ID {
			s.Peer.Send(sent.data)
		}
	}
}
