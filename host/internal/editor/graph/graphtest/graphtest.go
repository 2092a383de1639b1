// Package graphtest writes graphs for tests in a few words.
package graphtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
)

// Sketch makes a graph from nodes that ";" or line ends divide, numbered from 1. A node is its kind, and then any of
// ":TYPE", "@PROPERTY", "INPUT=JSON" and "INPUT<NODE.OUTPUT", as in "onUpdate; setProperty @x run<1.then value=2".
func Sketch(t testing.TB, sketch string) *graph.Graph {
	t.Helper()
	var nodes, links []string
	for line := range strings.FieldsFuncSeq(sketch, func(letter rune) bool { return letter == ';' || letter == '\n' }) {
		words, id := strings.Fields(line), len(nodes)+1
		if len(words) == 0 {
			continue
		}
		var values []string
		node := fmt.Sprintf(`{"id":%d,"kind":%q`, id, words[0])
		for _, word := range words[1:] {
			if input, source, linked := strings.Cut(word, "<"); linked {
				from, output, _ := strings.Cut(source, ".")
				links = append(links, fmt.Sprintf(`{"from":%s,"output":%q,"to":%d,"input":%q}`, from, output, id, input))
			} else if input, literal, given := strings.Cut(word, "="); given {
				values = append(values, fmt.Sprintf("%q:%s", input, literal))
			} else {
				node += fmt.Sprintf(",%q:%q", map[byte]string{':': "type", '@': "property"}[word[0]], word[1:])
			}
		}
		nodes = append(nodes, node+`,"values":{`+strings.Join(values, ",")+"}}")
	}
	read, err := graph.Parse(fmt.Appendf(nil, `{"format":1,"nodes":[%s],"links":[%s]}`, strings.Join(nodes, ","), strings.Join(links, ",")))
	if err != nil {
		t.Fatal(err)
	}
	return read
}

// Chain writes nodes first to last for a sketch. In the pattern, "^" is the number of the node before.
func Chain(first, last int, pattern string) string {
	var sketch strings.Builder
	for id := first; id <= last; id++ {
		sketch.WriteString(";" + strings.ReplaceAll(pattern, "^", fmt.Sprint(id-1)))
	}
	return sketch.String() + ";"
}
