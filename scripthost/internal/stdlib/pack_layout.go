package stdlib

import "encoding/binary"

// The sizes, in bytes, of a 64-bit little-endian machine, which every machine here passes for.
const (
	wordBytes       = 8
	maxIntegerBytes = 16
)

type fieldKind uint8

const (
	signedField fieldKind = iota
	unsignedField
	floatField
	fixedString
	countedString
	terminatedString
	paddingField
	alignmentField
	// setting is an option that only changes how later ones are laid out.
	setting
)

// field is one option of a pack format. Padding bytes go before it.
type field struct {
	kind          fieldKind
	size, padding int
}

// layout reads a format of string.pack an option at a time.
type layout struct {
	owner     call
	format    string
	bigEndian bool
	// maxAlignment is what "!" set.
	maxAlignment int
}

func newLayout(c call) layout {
	return layout{owner: c, format: c.text(1), maxAlignment: 1}
}

// next returns the next field, which would start at that offset but for its padding.
func (l *layout) next(offset int) field {
	next := l.option()
	alignment := next.size
	if next.kind == alignmentField && l.format != "" {
		if model := l.option(); model.kind != fixedString {
			alignment = model.size
		}
	}
	l.owner.require(next.kind != alignmentField || alignment > 0, 1, "invalid next option for option 'X'")
	if alignment > 1 && next.kind != fixedString {
		alignment = min(alignment, l.maxAlignment)
		l.owner.require(alignment&(alignment-1) == 0, 1, "format asks for alignment not power of 2")
		next.padding = -offset & (alignment - 1)
	}
	return next
}

func (l *layout) option() field {
	l.owner.tick(len(l.format))
	letter := l.format[0]
	l.format = l.format[1:]
	integer := signedField
	if letter != lowerByte(letter) {
		integer = unsignedField
	}
	switch letter {
	case 'b', 'B':
		return field{kind: integer, size: 1}
	case 'h', 'H':
		return field{kind: integer, size: 2}
	case 'i', 'I':
		return field{kind: integer, size: l.integerSize(4)}
	case 'l', 'L', 'j', 'J', 'T':
		return field{kind: integer, size: wordBytes}
	case 'f':
		return field{kind: floatField, size: 4}
	case 'd', 'n':
		return field{kind: floatField, size: wordBytes}
	case 's':
		return field{kind: countedString, size: l.integerSize(wordBytes)}
	case 'z':
		return field{kind: terminatedString}
	case 'c':
		size := l.count(-1)
		if size < 0 {
			l.owner.raise("missing size for format option 'c'")
		}
		return field{kind: fixedString, size: size}
	case 'x':
		return field{kind: paddingField, size: 1}
	case 'X':
		return field{kind: alignmentField}
	case '<', '>', '=':
		l.bigEndian = letter == '>'
	case '!':
		l.maxAlignment = l.integerSize(wordBytes)
	case ' ':
	default:
		l.owner.raise("invalid format option '%s'", []byte{letter})
	}
	return field{kind: setting}
}

func (l *layout) count(fallback int) int {
	if l.format == "" || !isDigit(l.format[0]) {
		return fallback
	}
	count := 0
	for l.format != "" && isDigit(l.format[0]) && count <= (maxStringBytes-9)/10 {
		count = count*10 + int(l.format[0]-'0')
		l.format = l.format[1:]
	}
	return count
}

func (l *layout) integerSize(fallback int) int {
	size := l.count(fallback)
	if size < 1 || size > maxIntegerBytes {
		l.owner.raise("integral size (%d) out of limits [1,%d]", size, maxIntegerBytes)
	}
	return size
}

// place returns where the byte of that significance lies in a field.
func (l *layout) place(significance, size int) int {
	if l.bigEndian {
		return size - 1 - significance
	}
	return significance
}

func (l *layout) write(result *buffer, bits uint64, size int, negative bool) {
	var wide [maxIntegerBytes]byte
	binary.LittleEndian.PutUint64(wide[:], bits)
	if negative {
		binary.LittleEndian.PutUint64(wide[wordBytes:], ^uint64(0))
	}
	for offset := range size {
		result.addByte(wide[l.place(offset, size)])
	}
}

func (l *layout) read(data string, signed bool) int {
	size := len(data)
	integer := 0
	for significance := range min(size, wordBytes) {
		integer |= int(data[l.place(significance, size)]) << (8 * significance)
	}
	var extension byte
	if signed {
		unused := 8 * max(0, wordBytes-size)
		integer = integer << unused >> unused
		extension = byte(integer >> 63)
	}
	for significance := wordBytes; significance < size; significance++ {
		if data[l.place(significance, size)] != extension {
			l.owner.raise("%d-byte integer does not fit into Lua Integer", size)
		}
	}
	return integer
}
