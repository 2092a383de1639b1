package drafts

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// File is one open script.
type File struct {
	// Path is clean, and relative to the project.
	Path   string
	Buffer *text.Buffer
	// Conflict says that the file has changed on disk under unsaved edits, and Missing that it is no longer there.
	Conflict, Missing bool

	// disk is the file as it was last read or written, and saved is its text.
	disk  []byte
	saved string
	spelling
	// source is the buffer's text at revision.
	source   string
	revision uint64
	differs  bool
}

// spelling is how a text is written in its file.
type spelling struct {
	mark, ending string
}

// Source returns the text as it is now.
func (f *File) Source() string {
	if f.revision != f.Buffer.Revision() {
		f.source, f.revision = f.Buffer.String(), f.Buffer.Revision()
		f.differs = f.source != f.saved
	}
	return f.source
}

// Dirty reports whether the text differs from what was last read or saved.
func (f *File) Dirty() bool {
	f.Source()
	return f.differs
}

// Spelling names the file's line ending, and its byte order mark if it has one.
func (f *File) Spelling() string {
	name := map[string]string{"\n": "LF", "\r\n": "CRLF", "\r": "CR"}[f.ending]
	if f.mark != "" {
		name += ", BOM"
	}
	return name
}

// settle takes bytes to be what is on disk, and returns their text.
func (f *File) settle(disk []byte) string {
	content, marked := strings.CutPrefix(string(disk), syntax.ByteOrderMark)
	if f.spelling = (spelling{ending: "\n"}); marked {
		f.mark = syntax.ByteOrderMark
	}
	// A file with several kinds of ending gets the commonest.
	both, feeds, returns := strings.Count(content, "\r\n"), strings.Count(content, "\n"), strings.Count(content, "\r")
	if both > feeds-both {
		f.ending = "\r\n"
	} else if returns-both > feeds {
		f.ending = "\r"
	}
	f.disk, f.saved, f.revision, f.Conflict, f.Missing = disk, text.New(content).String(), 0, false, false
	return f.saved
}

func (f *File) encoded() []byte {
	return []byte(f.mark + strings.ReplaceAll(f.Source(), "\n", f.ending))
}

// checkEncoding refuses what could not be written back as it was.
func checkEncoding(path string, disk []byte) error {
	if bytes.HasPrefix(disk, []byte("\xff\xfe")) || bytes.HasPrefix(disk, []byte("\xfe\xff")) || len(disk) > 1 && (disk[0] == 0) != (disk[1] == 0) {
		return fmt.Errorf("%q is saved as UTF-16; save it as UTF-8", path)
	}
	number := 0
	for line := range bytes.Lines(disk) {
		if number++; !utf8.Valid(line) {
			return fmt.Errorf("%q is not valid UTF-8 in line %d; save it as UTF-8", path, number)
		}
	}
	return nil
}
