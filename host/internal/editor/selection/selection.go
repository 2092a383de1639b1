// Package selection keeps what is selected in the editor, in named scopes that do not affect each other.
package selection

import "slices"

// The scopes that the editor itself uses. Each is also the kind of its refs.
const (
	Entity = "entity"
	Asset  = "asset"
	// Archetype holds the outliner's heading that was clicked, by its components' names.
	Archetype = "archetype"
)

// Ref names one thing by an id that outlasts renaming and moving it.
type Ref struct {
	Kind string `json:"kind"`
	ID   string `json:"id"`
}

// Scopes is every scope of one editor. The zero value has none yet.
type Scopes struct {
	named   map[string]*Scope
	focused *Scope
	handles Handle
}

// Context is the selection that commands act on.
type Context struct {
	// Scope is "" until one has had the focus.
	Scope string
	Refs  []Ref
	// Primary is the zero Ref if Refs is empty.
	Primary Ref
}

// Scope returns the scope of that name, which is made if it is new.
func (s *Scopes) Scope(name string) *Scope {
	if s.named == nil {
		s.named = map[string]*Scope{}
	}
	if s.named[name] == nil {
		s.named[name] = &Scope{name: name, owner: s, members: map[Ref]bool{}}
	}
	return s.named[name]
}

// Focused returns the name of the scope that was last set, toggled or cleared, or "".
func (s *Scopes) Focused() string {
	if s.focused == nil {
		return ""
	}
	return s.focused.name
}

// Context returns a copy of the focused scope.
func (s *Scopes) Context() Context {
	context := s.Peek()
	context.Refs = slices.Clone(context.Refs)
	return context
}

// Peek is Context without the copy. Its Refs must not be changed, and last until the scope changes.
func (s *Scopes) Peek() Context {
	if s.focused == nil {
		return Context{}
	}
	return Context{Scope: s.focused.name, Refs: slices.Clip(s.focused.refs), Primary: s.focused.primary}
}

// Handle names one subscription.
type Handle uint64

type subscriber struct {
	handle Handle
	hear   func()
}

// Scope is a set of refs in the order in which they were chosen.
type Scope struct {
	name        string
	owner       *Scopes
	refs        []Ref
	members     map[Ref]bool
	primary     Ref
	subscribers []subscriber
}

// Name returns the scope's name.
func (s *Scope) Name() string {
	return s.name
}

// Get returns a copy of the refs.
func (s *Scope) Get() []Ref {
	return slices.Clone(s.refs)
}

// Primary returns the ref that was chosen last, if there is any.
func (s *Scope) Primary() (Ref, bool) {
	return s.primary, len(s.refs) > 0
}

// Contains reports whether a ref is selected.
func (s *Scope) Contains(ref Ref) bool {
	return s.members[ref]
}

// Count returns the number of refs.
func (s *Scope) Count() int {
	return len(s.refs)
}

// Set replaces the refs and takes the focus. Of any that repeat, the first keeps its place.
func (s *Scope) Set(refs ...Ref) {
	s.owner.focused = s
	old, oldPrimary := s.refs, s.primary
	s.refs, s.members, s.primary = nil, make(map[Ref]bool, len(refs)), Ref{}
	if s.add(refs) {
		s.primary = refs[len(refs)-1]
	}
	if s.primary != oldPrimary || !slices.Equal(old, s.refs) {
		s.notify()
	}
}

// Clear empties the scope and takes the focus.
func (s *Scope) Clear() {
	s.Set()
}

// Toggle adds a ref or removes it, and takes the focus.
func (s *Scope) Toggle(ref Ref) {
	s.owner.focused = s
	if s.members[ref] {
		s.Remove(ref)
	} else {
		s.Add(ref)
	}
}

// Add appends the refs that the scope lacks.
func (s *Scope) Add(refs ...Ref) {
	if s.add(refs) {
		s.notify()
	}
}

func (s *Scope) add(refs []Ref) (grew bool) {
	for _, ref := range refs {
		if !s.members[ref] {
			s.members[ref], s.primary, grew = true, ref, true
			s.refs = append(s.refs, ref)
		}
	}
	return grew
}

// Remove takes refs out. The last that is left becomes the primary.
func (s *Scope) Remove(refs ...Ref) {
	for _, ref := range refs {
		delete(s.members, ref)
	}
	if len(s.members) == len(s.refs) {
		return
	}
	s.refs = slices.DeleteFunc(s.refs, func(ref Ref) bool { return !s.members[ref] })
	if s.primary = (Ref{}); len(s.refs) > 0 {
		s.primary = s.refs[len(s.refs)-1]
	}
	s.notify()
}

// Subscribe has a function called after each change to the scope.
func (s *Scope) Subscribe(hear func()) Handle {
	s.owner.handles++
	s.subscribers = append(s.subscribers, subscriber{s.owner.handles, hear})
	return s.owner.handles
}

// Unsubscribe ends a subscription, and reports whether the scope had it.
func (s *Scope) Unsubscribe(handle Handle) bool {
	index := s.find(handle)
	if index >= 0 {
		s.subscribers = slices.Delete(s.subscribers, index, index+1)
	}
	return index >= 0
}

func (s *Scope) find(handle Handle) int {
	return slices.IndexFunc(s.subscribers, func(each subscriber) bool { return each.handle == handle })
}

// notify lets a subscriber change the subscriptions.
func (s *Scope) notify() {
	for _, each := range slices.Clone(s.subscribers) {
		if s.find(each.handle) >= 0 {
			each.hear()
		}
	}
}
