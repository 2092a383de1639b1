package wire

import (
	"reflect"
	"testing"
)

func TestACensusComesBackAsItWentUnlessItPointsPastItsLists(t *testing.T) {
	for name, spoil := range map[string]func(*Census){
		"nothing":         func(*Census) {},
		"a body's solids": func(c *Census) { c.Bodies[0].Solids.To = 2 },
		"a hull's faces":  func(c *Census) { c.Solids[0].Triangles.From = 5 },
		"the lead":        func(c *Census) { c.Lead = 0 },
	} {
		sent := Census{
			Lead: 1, Bodies: []Dynamic{{Mass: 3, Solids: Span{To: 1}}},
			Solids: []Solid{{Kind: SolidHull, Triangles: Span{To: 4}}}, Triangles: make([]Triangle, 4),
		}
		spoil(&sent)
		var got Census
		_, body := Open(sent.Encode(new(Encoder)))
		if err := got.Decode(&body); (err == nil) != (name == "nothing") || !reflect.DeepEqual(got, sent) {
			t.Errorf("with %s spoilt: got %+v, %v", name, got, err)
		}
	}
}
