package replica

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// A step is a teleport when it goes leastJump metres further than the node's velocity explains, and
// jumpGrowth times as far as the step before. The second spares what a script moves fast and steadily.
const leastJump, jumpGrowth = 2, 3

// census is the server's nodes as the players have been told of them.
type census struct {
	world       *world.World
	catalog     *component.Catalog
	tickSeconds float64

	cursor table.Cursor
	rows   []entry
	// pass counts the calls of take, and tick is the last one's.
	pass, tick uint64
	// moved lists the rows whose pose the last pass found changed.
	moved []uint32
	// wholeBytes is about what the poses of all nodes take.
	wholeBytes int
	scratch    wire.Encoder
}

// entry is one row of a census.
type entry struct {
	node, parent world.Node
	order        uint64
	flags        table.Flags
	// record is never written to, so a packet may share it.
	record *table.Record
	// presented says that the node belongs to each player's side.
	presented bool
	placing   uint32
	poseBytes int

	pose packet.Pose
	// changed holds the pass in which each part last changed, and latest the last of those.
	changed [packet.PartCount]uint64
	latest  uint64
	// position and speed are as pose has them, and where is in the world.
	position, where geom.Vec3
	speed           float64
	// stride is how far the node went in the tick strode, beyond what its velocity explains.
	stride float64
	strode uint64
}

// take finds what has changed since the last pass. It puts all but movement in the update, whose Tick is set.
func (c *census) take(update *packet.Update) {
	shared := c.world.Table()
	if missing := int(shared.Used) - len(c.rows); missing > 0 {
		c.rows = append(c.rows, make([]entry, missing)...)
	}
	seconds := float64(max(update.Tick-c.tick, 1)) * c.tickSeconds
	c.pass, c.tick, c.moved = c.pass+1, update.Tick, c.moved[:0]
	entries, followed := c.cursor.Read(shared, table.ChangeStructure)
	for row := uint32(protocol.LocalRows + 1); !followed && row < shared.Used; row++ {
		entries = append(entries, table.LogEntry{Row: row, Change: table.ChangeStructure})
	}
	for _, logged := range entries {
		c.compare(logged, update)
	}
	c.sort(update.Nodes)
	for _, row := range c.world.TakeStirred() {
		if known := &c.rows[row]; !known.node.IsZero() && !known.presented {
			c.comparePose(known, seconds)
		}
	}
}

func (c *census) compare(logged table.LogEntry, update *packet.Update) {
	known, node := &c.rows[logged.Row], c.world.Table().Node(logged.Row)
	if !known.node.IsZero() && (known.node != node || c.supplanted(known)) {
		update.Gone = append(update.Gone, known.node)
		c.wholeBytes -= known.poseBytes
		*known = entry{placing: known.placing}
	}
	if node.IsZero() {
		return
	}
	record, flags := c.world.Record(node), c.world.Table().Identity[node.Index].Flags&packet.SharedFlags
	if known.node.IsZero() {
		known.node, known.flags, known.record = node, flags, complete(record)
		known.presented = protocol.PlacementOf(node, record) == protocol.PlacedPresentation
		update.Nodes = append(update.Nodes, packet.Node{Node: node, Flags: flags, Place: c.replace(known), Record: known.record})
		return
	}
	told := packet.Node{Node: node, Flags: known.flags}
	if logged.Change&table.ChangeParent != 0 && (!known.presented || known.parent != c.world.Parent(node)) {
		told.Place = c.replace(known)
	}
	if !known.presented {
		told.Flags = flags
	}
	if !known.presented && logged.Change&table.ChangeRecord != 0 {
		known.record, told.Record = revise(known.record, record, c.catalog)
	}
	if told.Place != nil || told.Record != nil || told.Flags != known.flags {
		known.flags = told.Flags
		update.Nodes = append(update.Nodes, told)
	}
}

// supplanted reports whether a loaded world has given a node's handle to another node.
func (c *census) supplanted(known *entry) bool {
	return known.order != c.world.Table().Identity[known.node.Index].Order
}

// replace notes that a node has a new place, from which its pose starts afresh.
func (c *census) replace(known *entry) *packet.Place {
	row := known.node.Index
	known.parent, known.order = c.world.Parent(known.node), c.world.Table().Identity[row].Order
	known.placing++
	known.changed, known.latest = [packet.PartCount]uint64{}, 0
	known.pose, known.position, known.speed = c.sight(row)
	known.where = c.world.Table().World(row).Position
	whole := packet.Move{Row: row, Parts: packet.AllParts, Pose: known.pose}
	c.wholeBytes -= known.poseBytes
	known.poseBytes = whole.Size(&c.scratch)
	c.wholeBytes += known.poseBytes
	return new(c.place(known))
}

func (c *census) place(known *entry) packet.Place {
	shared, row := c.world.Table(), known.node.Index
	place := packet.Place{Parent: known.parent, Order: known.order, Placing: known.placing, Local: c.local(row), Pose: known.pose}
	place.Pose.Frame = shared.Seats[row].Frame
	if shared.Identity[row].Flags&table.FlagAngles != 0 {
		place.Angles = shared.Angles[row]
	}
	return place
}

func (c *census) local(row uint32) geom.Transform {
	local := c.world.Table().Local[row]
	local.Position = local.Position.Sub(c.world.Anchor(row))
	return local
}

// sight returns a row's pose as it is sent, but for its jumps.
func (c *census) sight(row uint32) (pose packet.Pose, position geom.Vec3, speed float64) {
	shared, local := c.world.Table(), c.local(row)
	var motion wire.Motion
	if shared.Identity[row].Flags&table.FlagBody != 0 {
		motion = shared.Motion[row]
	}
	pose = packet.Round(&local, &motion)
	pose.Frame = shared.Seats[row].Frame
	return pose, local.Position, motion.Velocity.Length()
}

func (c *census) comparePose(known *entry, seconds float64) {
	row := known.node.Index
	pose, position, speed := c.sight(row)
	stride := position.Distance(known.position) - max(speed, known.speed)*seconds
	steady := float64(c.tick-known.strode)*c.tickSeconds <= 2*seconds && stride <= jumpGrowth*known.stride
	if pose.Jumps = known.pose.Jumps; stride > leastJump && !steady {
		pose.Jumps = (pose.Jumps + 1) % packet.JumpCycle
	}
	parts := pose.Differs(&known.pose)
	if parts == 0 {
		return
	}
	for part := range known.changed {
		if parts&(1<<part) != 0 {
			known.changed[part] = c.pass
		}
	}
	known.pose, known.latest, known.position, known.speed = pose, c.pass, position, speed
	known.where, known.stride, known.strode = c.world.Table().World(row).Position, stride, c.tick
	c.moved = append(c.moved, row)
}

// sort puts parents before their children, and siblings in order.
func (c *census) sort(nodes []packet.Node) {
	slices.SortFunc(nodes, func(a, b packet.Node) int {
		depth, linked := c.world.Rank(a.Node)
		otherDepth, otherLinked := c.world.Rank(b.Node)
		return cmp.Or(cmp.Compare(depth, otherDepth), cmp.Compare(linked, otherLinked))
	})
}

// whole returns every node, right after a pass. Nothing in it changes afterwards.
func (c *census) whole() []packet.Node {
	nodes, places := make([]packet.Node, 0, c.world.Count()), make([]packet.Place, 0, c.world.Count())
	for node := range c.world.Subtree(world.Node{}) {
		known := &c.rows[node.Index]
		places = append(places, c.place(known))
		nodes = append(nodes, packet.Node{Node: node, Flags: known.flags, Place: &places[len(places)-1], Record: known.record})
	}
	return nodes
}

// move returns what has changed about a row's pose after a pass.
func (c *census) move(row uint32, after uint64) packet.Move {
	known := &c.rows[row]
	move := packet.Move{Row: row, Placing: known.placing, Pose: known.pose}
	for part, pass := range known.changed {
		if pass > after {
			move.Parts |= 1 << part
		}
	}
	return move
}
