package solver

// contactsPerBatch, for each thread, is the size at which a batch is full. A contact
// takes 508 bytes of a bundle, and a step passes over it 14 times: many more, and each
// pass fetches them from main memory. Many fewer leave lanes and threads idle.
const contactsPerBatch = 4096

// batches divide a large step into parts that share no moving body, to be solved one
// after another. Each contact keeps its colour, so the division cannot change a bit.
type batches struct {
	size   int
	places []int32 // by body row, its place in sets during a division, or 0 if it stays still
	sets   []set
	list   []batch
}

// A batch is some whole islands. The first also has every joint.
type batch struct {
	moving []uint32
	colors [overflow + 1][]member
}

// A set is a moving body in a union-find forest, whose trees are the islands. A parent
// always comes before its child. Set 0 is no body: it is the root of those with joints.
type set struct {
	parent   int32
	contacts int32
	batch    int32
}

// divide fills the front of the list, and returns how many batches that took.
func (b *batches) divide(moving []uint32, contacts *graph, joints []*Joint) int {
	b.sets = append(b.sets[:0], set{})
	for _, row := range moving {
		b.places[row] = int32(len(b.sets))
		b.sets = append(b.sets, set{parent: b.places[row]})
	}
	b.findIslands(contacts, joints)
	count := b.assign()
	for len(b.list) < count {
		b.list = append(b.list, batch{})
	}
	for index := range count {
		b.list[index].empty()
	}
	for color, members := range &contacts.colors {
		for _, each := range members {
			into := &b.list[b.sets[max(b.places[each.bodyA], b.places[each.bodyB])].batch]
			into.colors[color] = append(into.colors[color], each)
		}
	}
	for _, row := range moving {
		into := &b.list[b.sets[b.places[row]].batch]
		into.moving, b.places[row] = append(into.moving, row), 0
	}
	return count
}

// findIslands joins bodies through kinematic ones too, since a batch moves those along
// with its own.
func (b *batches) findIslands(contacts *graph, joints []*Joint) {
	for _, joint := range joints {
		b.join(0, b.places[joint.A.Body])
		b.join(0, b.places[joint.B.Body])
	}
	for _, members := range &contacts.colors {
		for _, each := range members {
			first, second := b.places[each.bodyA], b.places[each.bodyB]
			b.sets[max(first, second)].contacts++
			if first != 0 && second != 0 && b.sets[first].parent != b.sets[second].parent {
				b.join(first, second)
			}
		}
	}
}

func (b *batches) join(first, second int32) {
	first, second = b.root(first), b.root(second)
	b.sets[max(first, second)].parent = min(first, second)
}

func (b *batches) root(place int32) int32 {
	for b.sets[place].parent != place {
		b.sets[place].parent = b.sets[b.sets[place].parent].parent
		place = b.sets[place].parent
	}
	return place
}

// assign gives every set its island's batch, and returns the number of batches.
func (b *batches) assign() int {
	for place := len(b.sets) - 1; place > 0; place-- {
		if own := b.sets[place]; int(own.parent) != place {
			b.sets[own.parent].contacts += own.contacts
		}
	}
	current, filled := int32(0), 0
	for place := range b.sets {
		own := &b.sets[place]
		if int(own.parent) != place {
			own.batch = b.sets[own.parent].batch
			continue
		}
		if filled >= b.size {
			current, filled = current+1, 0
		}
		own.batch, filled = current, filled+int(own.contacts)
	}
	return int(current) + 1
}

func (b *batch) empty() {
	b.moving = b.moving[:0]
	for color := range b.colors {
		b.colors[color] = b.colors[color][:0]
	}
}
