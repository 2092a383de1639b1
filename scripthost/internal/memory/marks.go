package memory

import "unsafe"

const (
	// grain is the least distance between two objects that hold pointers.
	grain    = 8
	pageSize = 1 << 13
)

type page [pageSize / grain]uint16

// Marks holds a number for each address, which starts at zero. It relies on the
// Go heap never moving an object. Next to a map of pointers it is several times
// faster, and takes at most a quarter of the size of the heap.
type Marks struct {
	pages  map[uintptr]*page
	recent [64]struct {
		number uintptr
		page   *page
	}
}

// At returns the mark of the object at an address, which must not be nil.
func (m *Marks) At(object unsafe.Pointer) *uint16 {
	number := uintptr(object) / pageSize
	recent := &m.recent[number%uintptr(len(m.recent))]
	if recent.number != number {
		recent.number = number
		recent.page = m.page(number)
	}
	return &recent.page[uintptr(object)%pageSize/grain]
}

func (m *Marks) page(number uintptr) *page {
	if m.pages == nil {
		m.pages = map[uintptr]*page{}
	}
	found := m.pages[number]
	if found == nil {
		found = new(page)
		m.pages[number] = found
	}
	return found
}
