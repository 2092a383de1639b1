package adapter

import (
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// contacts turns meetings of colliders into contacts of nodes. Two nodes may meet
// through several colliders, and part only when the last of those does.
type contacts struct {
	listeners map[sdk.Node]bool
	// doubted holds the nodes that have begun or ceased to listen since the last step.
	doubted []sdk.Node
	open    map[physics.MeetingID]parties
	counts  map[link]int
	parted  []link
}

// A link is a contact as one node feels it.
type link struct {
	node, other sdk.Node
	trigger     bool
	// obstacle stands in for other, if withObstacle is set.
	obstacle     sdk.ObstacleName
	withObstacle bool
}

// parties are the links of a meeting: two of its own collider, and then two of the
// other. Each two are the part's and its assembly's, which is zero for a plain body.
type parties [4]link

func newContacts() contacts {
	return contacts{listeners: map[sdk.Node]bool{}, open: map[physics.MeetingID]parties{}, counts: map[link]int{}}
}

func (p *Plugin) listenerChanged(node sdk.Node, change sdk.Change) {
	c := &p.contacts
	if change&(sdk.Added|sdk.ListeningChanged) == 0 {
		return
	}
	if p.nodes.Listens(node) {
		c.listeners[node] = true
	} else if c.listeners[node] {
		delete(c.listeners, node)
	} else {
		return
	}
	c.doubted = append(c.doubted, node)
}

// tuneListeners comes before each step.
func (p *Plugin) tuneListeners() {
	c := &p.contacts
	if len(c.listeners) > 0 {
		for _, body := range p.world.Built() {
			if !body.Removed() {
				body.Listen(p.hears(body))
			}
		}
	}
	var last solver.Body
	for _, node := range c.doubted {
		if body := p.bodyOf(node); body != nil && body != last {
			body.Listen(p.hears(body))
			last = body
		}
	}
	c.doubted = c.doubted[:0]
}

func (p *Plugin) hears(body solver.Body) bool {
	for part := range body.Parts() {
		if p.nodes.Listens(p.nodeOfCollider(body.Collider(part))) {
			return true
		}
	}
	return p.nodes.Listens(nodeOf(body))
}

func (p *Plugin) partiesOf(touch *solver.Touch) (links parties) {
	parts := [2]sdk.Node{p.nodeOfCollider(touch.Own), p.nodeOfCollider(touch.Other)}
	bodies := [2]solver.Body{touch.Own.Body(), touch.Other.Body()}
	for side, body := range bodies {
		felt := link{node: parts[side], other: parts[1-side], trigger: touch.Trigger}
		if solid := p.obstacles.byBody[bodies[1-side]]; solid != nil && solid.hooks {
			felt.obstacle, felt.withObstacle = sdk.ObstacleName{Source: solid.source, ID: solid.ID}, true
		}
		links[2*side] = felt
		if felt.node = nodeOf(body); felt.node != parts[side] {
			links[2*side+1] = felt
		}
	}
	return links
}

// reportContacts tells of endings last, since a body that was redefined meets its
// neighbours again as new colliders.
func (p *Plugin) reportContacts(step *sdk.SolveStep) {
	c := &p.contacts
	meetings := p.world.Meetings()
	for index := range meetings {
		meeting := &meetings[index]
		links, known := c.open[meeting.ID]
		if meeting.Ended {
			c.close(meeting.ID, links)
			continue
		}
		meeting.Point = worldPoint(meeting.Own.Body(), meeting.Point)
		if !known {
			links = p.partiesOf(&meeting.Touch)
			c.open[meeting.ID] = links
			for _, felt := range links {
				c.counts[felt]++
			}
		}
		for place, felt := range links {
			if p.nodes.Listens(felt.node) && (felt.withObstacle || p.nodes.Alive(felt.other)) {
				felt.tell(step, meeting, place >= len(links)/2)
			}
		}
	}
	for _, felt := range c.parted {
		if c.counts[felt] == 0 && p.nodes.Listens(felt.node) && (felt.withObstacle || !felt.other.IsZero()) {
			felt.tell(step, &solver.Meeting{Ended: true}, false)
		}
	}
	c.parted = c.parted[:0]
}

func (c *contacts) close(id physics.MeetingID, links parties) {
	delete(c.open, id)
	for _, felt := range links {
		if c.counts[felt]--; c.counts[felt] <= 0 {
			delete(c.counts, felt)
			c.parted = append(c.parted, felt)
		}
	}
}

// tell reports what the link's node feels of a meeting, which is reversed for the second collider.
func (l link) tell(step *sdk.SolveStep, meeting *solver.Meeting, reversed bool) {
	contact := sdk.Contact{Node: l.node, Other: l.other, Point: meeting.Point, Normal: meeting.Normal, Impulse: min(meeting.Impulse, geom.MaxMagnitude)}
	contact.Speed = min(meeting.Speed, geom.MaxMagnitude)
	if reversed {
		contact.Normal = geom.Vec3{}.Sub(contact.Normal)
	}
	if l.trigger {
		contact.Flags |= sdk.ContactTrigger
	}
	if meeting.Old {
		contact.Flags |= sdk.ContactOld
	}
	if meeting.Ended {
		contact.Flags |= sdk.ContactEnded
	}
	if l.withObstacle {
		step.TouchObstacle(sdk.ObstacleContact{Contact: contact, Obstacle: l.obstacle})
	} else {
		step.Touch(contact)
	}
}
