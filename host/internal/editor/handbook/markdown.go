package handbook

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

type blockKind int

const (
	paragraph blockKind = iota
	heading
	code
	table
)

// run is text in one style.
type run struct {
	text string
	face Face
	link string
}

type block struct {
	kind blockKind
	// depth counts the lists and quotes around it, and bullet marks the first block of an item.
	depth  int
	bullet string
	runs   []run
	// lines and isLua are of code, and rows of a table, its titles first.
	lines []string
	isLua bool
	rows  [][][]run
}

func plain(runs []run) string {
	var joined strings.Builder
	for _, each := range runs {
		joined.WriteString(each.text)
	}
	return joined.String()
}

func (b *block) text() string {
	parts := append([]string{plain(b.runs)}, b.lines...)
	for _, row := range b.rows {
		for _, cell := range row {
			parts = append(parts, plain(cell))
		}
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

type reader struct {
	source []byte
	blocks []block
}

func parse(source []byte) []block {
	read := &reader{source: source}
	read.children(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source)), 0)
	return read.blocks
}

func (r *reader) children(parent ast.Node, depth int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			r.blocks = append(r.blocks, block{kind: heading, runs: r.inline(node, run{face: [...]Face{Title, Heading, Subheading}[min(node.Level, 3)-1]})})
		case *ast.Paragraph, *ast.TextBlock:
			if runs := r.inline(node, run{}); len(runs) > 0 {
				r.blocks = append(r.blocks, block{depth: depth, runs: runs})
			}
		case *ast.FencedCodeBlock:
			r.code(node, depth, string(node.Language(r.source)) == "lua")
		case *ast.CodeBlock:
			r.code(node, depth, false)
		case *ast.List:
			r.list(node, depth+1)
		case *ast.Blockquote:
			r.children(node, depth+1)
		case *tables.Table:
			r.table(node, depth)
		}
	}
}

func (r *reader) code(node ast.Node, depth int, isLua bool) {
	written := strings.TrimSuffix(string(node.Lines().Value(r.source)), "\n")
	r.blocks = append(r.blocks, block{kind: code, depth: depth, lines: strings.Split(written, "\n"), isLua: isLua})
}

func (r *reader) list(list *ast.List, depth int) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		first, bullet := len(r.blocks), "•"
		if list.IsOrdered() {
			bullet = strconv.Itoa(number) + "."
		}
		if r.children(item, depth); first < len(r.blocks) {
			r.blocks[first].bullet = bullet
		}
		number++
	}
}

func (r *reader) table(node ast.Node, depth int) {
	made, style := block{kind: table, depth: depth}, run{face: Bold}
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		var cells [][]run
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, r.inline(cell, style))
		}
		made.rows, style = append(made.rows, cells), run{}
	}
	r.blocks = append(r.blocks, made)
}

// inline returns the text under a node. Pictures are left out.
func (r *reader) inline(parent ast.Node, style run) (runs []run) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		inner := style
		switch node := node.(type) {
		case *ast.Text:
			written := node.Value(r.source)
			if !node.IsRaw() {
				written = util.UnescapePunctuations(written)
			}
			if inner.text = strings.ReplaceAll(string(written), "\n", " "); node.SoftLineBreak() || node.HardLineBreak() {
				inner.text += " "
			}
			runs = append(runs, inner)
		case *ast.AutoLink:
			inner.text = string(node.URL(r.source))
			runs = append(runs, inner)
		case *ast.Image:
			continue
		case *ast.Link:
			inner.link = string(node.Destination)
		case *ast.CodeSpan:
			if style.face < Subheading {
				inner.face = Mono
			}
		case *ast.Emphasis:
			inner.face = max(style.face, Bold)
		}
		runs = append(runs, r.inline(node, inner)...)
	}
	return runs
}
