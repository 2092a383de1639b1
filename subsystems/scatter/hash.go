package scatter

// An ID names one prop of a field. It has 53 bits, so a Lua number holds it exactly.
//
// It is the chunk's number and the prop's index, put through a permutation that
// the seed chooses. So no two props share one, and it leads back to its chunk.
type ID uint64

const (
	idBits    = 53
	idMask    = 1<<idBits - 1
	indexBits = 12
	maxChunks = 1 << (idBits - indexBits)

	// A shift of over half the bits makes x ^= x>>shift its own inverse.
	idShift = 27
	// The multipliers are SplitMix64's. The inverses are modulo 2⁶⁴, and so modulo 2⁵³.
	firstFactor, firstInverse   = 0xbf58476d1ce4e5b9, 0x96de1b173f119089
	secondFactor, secondInverse = 0x94d049bb133111eb, 0x319642b2d24d8ec3
	goldenGamma                 = 0x9e3779b97f4a7c15
)

// mix is SplitMix64's finaliser.
func mix(bits uint64) uint64 {
	bits = (bits ^ bits>>30) * firstFactor
	bits = (bits ^ bits>>27) * secondFactor
	return bits ^ bits>>31
}

// A key is a scrambled seed.
type key uint64

func keyOf(seed int64) key {
	return key(mix(uint64(seed) + goldenGamma))
}

func (k key) id(chunkNumber uint64, index int) ID {
	bits := (chunkNumber<<indexBits | uint64(index)) ^ uint64(k)&idMask
	bits = (bits ^ bits>>idShift) * firstFactor & idMask
	bits ^= uint64(k) >> (64 - idBits)
	bits = (bits ^ bits>>idShift) * secondFactor & idMask
	return ID(bits ^ bits>>idShift)
}

// place undoes id.
func (k key) place(id ID) (chunkNumber uint64, index int) {
	bits := uint64(id ^ id>>idShift)
	bits = bits * secondInverse & idMask
	bits ^= bits >> idShift
	bits ^= uint64(k) >> (64 - idBits)
	bits = bits * firstInverse & idMask
	bits ^= bits >> idShift
	bits ^= uint64(k) & idMask
	return bits >> indexBits, int(bits % MaxPerChunk)
}

// A trait is one of the independent numbers that a prop draws. Stored removals
// name props by where they stand, so these and the hash must never change.
type trait uint64

const (
	traitAcross trait = iota + 1
	traitAlong
	traitKeep
	traitYaw
	traitScale
	traitParam
)

// draw returns a number in [0, 1).
func (id ID) draw(which trait) float64 {
	return float64(mix(uint64(id)+uint64(which)*goldenGamma)>>11) / (1 << 53)
}
