package format

import "github.com/bulkhead-engine/bulkhead/scripthost/syntax"

// frame is an open block or bracket.
type frame struct {
	// level is that of the line that opened it. All that one line opens shares a single step of indentation.
	level     int
	isBracket bool
	// hasOwnLine is true once an item in the bracket has started a line.
	hasOwnLine bool
	// awaitsDo is true in the header of a while or a for.
	awaitsDo bool
}

// nesting follows the tokens of a source that parses, and gives each line its level.
type nesting struct {
	frames []frame
	// startsStatement holds the offsets at which statements start.
	startsStatement map[int32]bool
	previous        string
}

func newNesting(chunk *syntax.Chunk) *nesting {
	starts := map[int32]bool{}
	syntax.Walk(chunk.Main, func(node syntax.Node) bool {
		if _, isStatement := node.(syntax.Statement); isStatement {
			starts[node.Range().Start.Offset] = true
		}
		return true
	})
	return &nesting{frames: []frame{{level: -1}}, startsStatement: starts}
}

func (open *nesting) top() *frame { return &open.frames[len(open.frames)-1] }

// startLine gives the level of a line that starts with code, or with a comment that comes before code.
func (open *nesting) startLine(code syntax.Token, afterComment bool) int {
	top := open.top()
	switch {
	case open.alignsWithOpener(code) && !afterComment:
		return top.level
	case open.continuesItem(code):
		if top.isBracket && !top.hasOwnLine {
			return top.level + 1
		}
		return top.level + 2
	}
	top.hasOwnLine = true
	return top.level + 1
}

func (open *nesting) alignsWithOpener(code syntax.Token) bool {
	switch code.Text {
	case "end", "until", "else", "elseif", "then", ")", "]", "}":
		return true
	}
	return code.Text == "do" && open.top().awaitsDo
}

// continuesItem reports whether code is in the middle of a statement, or of an item in a bracket.
func (open *nesting) continuesItem(code syntax.Token) bool {
	if code.Text == "" || code.Text == ";" || code.Kind == syntax.ShebangToken || open.alignsWithOpener(code) {
		return false
	}
	if !open.top().isBracket {
		return !open.startsStatement[code.Start.Offset]
	}
	switch open.previous {
	case "(", "[", "{", ",", ";":
		return false
	}
	return code.Text != ","
}

// pass takes in a token that stands on a line of the given level.
func (open *nesting) pass(token syntax.Token, level int) {
	switch token.Text {
	case "(", "[", "{":
		open.frames = append(open.frames, frame{level: level, isBracket: true})
	case "while", "for":
		open.frames = append(open.frames, frame{level: level, awaitsDo: true})
	case "if", "function", "repeat":
		open.frames = append(open.frames, frame{level: level})
	case "do":
		if !open.top().awaitsDo {
			open.frames = append(open.frames, frame{level: level})
		}
		open.top().awaitsDo = false
	case "end", "until", ")", "]", "}":
		open.frames = open.frames[:len(open.frames)-1]
	}
	if token.Kind != syntax.CommentToken {
		open.previous = token.Text
	}
}
