package params

import (
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// annotate takes in a comment's directives. One that does not suit the param is only a comment.
func (p *Param) annotate(comment string) {
	for _, directive := range strings.Split(comment, "--@")[1:] {
		word, rest, _ := strings.Cut(strings.TrimSpace(directive), " ")
		switch rest = strings.TrimSpace(rest); word {
		case "header":
			p.Header = rest
		case "desc":
			p.Doc = strings.TrimSpace(p.Doc + " " + rest)
		case "units":
			p.Type.Units = rest
		case "range", "slider":
			numeric := p.Type.Kind == decl.KindNumber || p.Type.Kind == decl.KindVector
			if ends := numbers(rest); numeric && len(ends) == 2 && ends[0] <= ends[1] {
				p.Type, p.Slider = p.Type.Within(ends[0], ends[1]), p.Slider || word == "slider"
			}
		case "step":
			if steps := numbers(rest); len(steps) == 1 && steps[0] > 0 {
				p.Step = steps[0]
			}
		case "options":
			p.offer(rest)
		case "color":
			if p.Type.Kind == decl.KindVector {
				p.Type = decl.Color()
			}
		case "multiline":
			p.Multiline = true
		case "hidden":
			p.Hidden = true
		}
	}
}

func (p *Param) offer(list string) {
	options := strings.Split(list, "|")
	for index, option := range options {
		options[index] = strings.TrimSpace(option)
	}
	switch {
	case list == "" || p.Reference != "":
	case p.Type.Kind == decl.KindString:
		p.Type = decl.Enum(options...)
	case p.Type.Kind == decl.KindNumber:
		p.Type, p.Options = decl.Integer().Within(0, float64(len(options)-1)), options
	}
}

// numbers returns nil unless every word is one.
func numbers(text string) (found []float64) {
	for word := range strings.FieldsSeq(text) {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil || !geom.Sane(number) {
			return nil
		}
		found = append(found, number)
	}
	return found
}
