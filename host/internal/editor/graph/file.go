package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

const (
	// Extension ends the name of a graph's file.
	Extension = ".graph.json"
	format    = 1
	// maxBytes holds any graph within the other limits, even with every byte of its texts escaped.
	maxBytes = 16 << 20
	// maxLinks is what MaxNodes can have: none has more than three pins that take a single link.
	maxLinks = 3 * MaxNodes
)

type storedNode struct {
	ID       int                        `json:"id"`
	Kind     string                     `json:"kind"`
	At       [2]int                     `json:"at"`
	Type     Type                       `json:"type,omitempty"`
	Property string                     `json:"property,omitempty"`
	Values   map[string]json.RawMessage `json:"values,omitempty"`
}

type storedLink struct {
	From   int    `json:"from"`
	Output string `json:"output"`
	To     int    `json:"to"`
	Input  string `json:"input"`
}

// IsNamed reports whether a path is a graph's.
func IsNamed(path string) bool {
	return strings.HasSuffix(path, Extension)
}

// load reads a graph of a project.
func load(files *project.Project, path string) (*Graph, error) {
	text, err := files.ReadText(path, maxBytes)
	if err != nil {
		return nil, err
	}
	read, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return read, nil
}

// Bytes returns the graph's file, with a line for each node and each link.
func (g *Graph) Bytes() []byte {
	nodes, links := make([]storedNode, len(g.Nodes)), make([]storedLink, len(g.Links))
	for index, node := range g.Nodes {
		nodes[index] = storedNode{node.ID, node.Kind.Name, node.At, node.Type, node.Property, map[string]json.RawMessage{}}
		for name, literal := range node.values {
			pin, _ := node.literalPin(name)
			// Literals are finite, so they encode.
			nodes[index].Values[name], _ = json.Marshal(literal.field(pin.Type))
		}
	}
	for index, link := range g.Links {
		links[index] = storedLink{link.From.Node, link.From.Pin, link.To.Node, link.To.Pin}
	}
	return fmt.Appendf(nil, "{\n  \"format\": %d,\n  \"nodes\": %s,\n  \"links\": %s\n}\n", format, listLines(nodes), listLines(links))
}

func listLines[Item any](items []Item) string {
	if len(items) == 0 {
		return "[]"
	}
	lines := make([][]byte, len(items))
	for index, item := range items {
		lines[index], _ = json.Marshal(item)
	}
	return "[\n    " + string(bytes.Join(lines, []byte(",\n    "))) + "\n  ]"
}

// field points JSON at the part of a literal that a type uses.
func (l *Literal) field(of Type) any {
	switch of {
	case Bool:
		return &l.Bool
	case Text:
		return &l.Text
	case Vector:
		return &l.Numbers
	}
	return &l.Numbers[0]
}

// Parse reads a graph's file. What [Compile] refuses still parses, so that it can be opened and mended.
func Parse(text []byte) (*Graph, error) {
	if len(text) > maxBytes {
		return nil, fmt.Errorf("a graph's file may have %d MB", maxBytes>>20)
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	// JSON would put another character in the place of each bad byte.
	if !utf8.Valid(text) {
		return nil, errors.New("it is not valid UTF-8; save it as UTF-8")
	}
	var head struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, withLine(text, err)
	}
	if head.Format > format {
		return nil, fmt.Errorf("its format is %d, from a newer Bulkhead; this one reads format %d", head.Format, format)
	}
	if head.Format != format {
		return nil, fmt.Errorf(`a graph starts with "format": %d`, format)
	}
	// JSON skips what an array has no room for, so a huge list is never built.
	var stored struct {
		Format int
		Nodes  [MaxNodes + 1]*storedNode
		Links  [maxLinks + 1]*storedLink
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&stored); err != nil {
		return nil, withLine(text, err)
	}
	if stored.Nodes[MaxNodes] != nil || stored.Links[maxLinks] != nil {
		return nil, errTooMany
	}
	return assemble(filled(stored.Nodes[:]), filled(stored.Links[:]))
}

func filled[Item any](slots []*Item) []*Item {
	return slices.DeleteFunc(slots, func(item *Item) bool { return item == nil })
}

var errTooMany = fmt.Errorf("a graph may have %d nodes and %d links", MaxNodes, maxLinks)

func withLine(text []byte, err error) error {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = wrong.Offset, fmt.Errorf("%q cannot be this %.40s", wrong.Field, wrong.Value)
	} else {
		return err
	}
	return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:min(int(offset), len(text))], []byte("\n")), err)
}

func assemble(nodes []*storedNode, links []*storedLink) (*Graph, error) {
	read, ids, taken := &Graph{}, map[int]bool{}, map[End]bool{}
	for _, stored := range nodes {
		node, err := stored.node()
		if err != nil {
			return nil, fmt.Errorf("node %d: %w", stored.ID, err)
		}
		if ids[node.ID] {
			return nil, fmt.Errorf("two nodes have the id %d", node.ID)
		}
		ids[node.ID] = true
		read.Nodes = append(read.Nodes, node)
	}
	read.sort()
	for _, stored := range links {
		link := Link{End{stored.From, stored.Output}, End{stored.To, stored.Input}}
		carried, err := read.checkLink(link)
		if err != nil {
			return nil, err
		}
		single := link.singleEnd(carried)
		if taken[single] {
			return nil, fmt.Errorf("%q of %s has two links, and takes one", single.Pin, read.Node(single.Node).Label())
		}
		taken[single] = true
		read.Links = append(read.Links, link)
	}
	read.sort()
	return read, nil
}

// singleEnd is the end that can have no other link.
func (l Link) singleEnd(carried Type) End {
	if carried == Flow {
		return l.From
	}
	return l.To
}

func (s storedNode) node() (Node, error) {
	node := Node{ID: s.ID, Kind: kindNamed(s.Kind), At: s.At, Type: s.Type, Property: s.Property, values: map[string]Literal{}}
	switch {
	case s.ID < 1 || s.ID > maxID:
		return node, fmt.Errorf("an id is from 1 to %d", maxID)
	case node.Kind == nil:
		return node, fmt.Errorf("there is no kind %.40q", s.Kind)
	case s.At != within(s.At):
		return node, fmt.Errorf(`"at" is within %d of 0`, maxPlace)
	case s.Property != "" && node.Kind.Category != Properties:
		return node, fmt.Errorf("%s takes no property", node.Kind.Title)
	case s.Type == chosen && len(node.Kind.Types) > 0:
		node.Type = node.Kind.Types[0]
	case s.Type != chosen && !slices.Contains(node.Kind.Types, s.Type):
		return node, fmt.Errorf("%s cannot have the type %.40q", node.Kind.Title, s.Type)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Values)) {
		pin, err := node.literalPin(name)
		if err != nil {
			return node, err
		}
		if node.values[name], err = parseLiteral(s.Values[name], pin); err != nil {
			return node, err
		}
	}
	return node, checkText(s.Property)
}

func parseLiteral(text json.RawMessage, pin Pin) (literal Literal, err error) {
	// JSON would take null for anything, and a list of any length for a vector.
	loose := bytes.Contains(text, []byte("null")) && text[0] != '"' || pin.Type == Vector && bytes.Count(text, []byte(",")) != 2
	if loose || json.Unmarshal(text, literal.field(pin.Type)) != nil {
		return literal, fmt.Errorf("%q takes %s, not %.40q", pin.Name, pin.Type, bytes.Join(bytes.Fields(text), []byte(" ")))
	}
	return literal, literal.check()
}

func within(at [2]int) [2]int {
	return [2]int{max(-maxPlace, min(at[0], maxPlace)), max(-maxPlace, min(at[1], maxPlace))}
}
