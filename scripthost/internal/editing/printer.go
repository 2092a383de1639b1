package editing

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/convert"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// How much of a value is shown.
const (
	lineWidth  = 80
	shownDepth = 8
	shownItems = 200
)

// How many names are offered for completion, and how many dots they may have.
const (
	maxNames  = 5000
	nameDepth = 3
)

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,63}$`)

// printer spells values as they would be typed.
type printer struct {
	state  *vm.State
	thread *lua.LState
	// open holds the tables that are being spelled, and written counts the bytes so far.
	open    []*lua.LTable
	written int
}

func (p *printer) spell(held lua.LValue, depth int) (text string) {
	p.state.Poll(p.thread)
	switch held := held.(type) {
	case lua.LString:
		text = strconv.Quote(shorten(string(held)))
	case *lua.LFunction:
		text = "function"
	case *lua.LTable:
		if metatable, has := held.Metatable.(*lua.LTable); !has || vm.RawGet(metatable, lua.LString("__tostring")) == lua.LNil {
			return p.table(held, depth)
		}
		text = shorten(p.state.ToString(p.thread, held))
	default:
		text = shorten(p.state.ToString(p.thread, held))
	}
	p.written += len(text) + 1
	return text
}

func (p *printer) table(table *lua.LTable, depth int) string {
	p.written += 2 * (depth + 1)
	switch {
	case slices.Contains(p.open, table):
		return "{ itself }"
	case depth == shownDepth:
		return "{ ... }"
	}
	p.open = append(p.open, table)
	items := p.items(table, depth+1)
	p.open = p.open[:len(p.open)-1]
	if len(items) == 0 {
		return "{}"
	}
	if flat := strings.Join(items, ", "); len(flat)+2*depth <= lineWidth && !strings.Contains(flat, "\n") {
		return "{ " + flat + " }"
	}
	indent := "\n" + strings.Repeat("  ", depth)
	return "{" + indent + "  " + strings.Join(items, ","+indent+"  ") + "," + indent + "}"
}

func (p *printer) items(table *lua.LTable, depth int) (items []string) {
	// They are listed first, since a __tostring may change the table.
	var pairs [][2]lua.LValue
	count := 0
	for key, held := range convert.Pairs(table) {
		if count++; count <= shownItems {
			pairs = append(pairs, [2]lua.LValue{key, held})
		}
	}
	for index, pair := range pairs {
		if p.written > protocol.MaxEditorText {
			break
		}
		prefix := ""
		if name, isText := pair[0].(lua.LString); isText && identifier.MatchString(string(name)) {
			prefix = string(name) + " = "
		} else if pair[0] != lua.LNumber(index+1) {
			prefix = "[" + p.spell(pair[0], depth) + "] = "
		}
		items = append(items, prefix+p.spell(pair[1], depth))
	}
	if left := count - len(items); left > 0 {
		items = append(items, fmt.Sprintf("... %d more", left))
	}
	return items
}

// names lists the paths of the globals and of what is in them, the nearest first. It runs no Lua.
func (r *runtime) names() (names []value.Value) {
	for _, name := range r.state.SharedNames() {
		names = append(names, value.String(name))
	}
	type owner struct {
		prefix string
		table  *lua.LTable
	}
	globals, _ := r.globals.Get("_G").(*lua.LTable)
	for waiting := []owner{{"", globals}}; len(waiting) > 0 && globals != nil; waiting = waiting[1:] {
		seen := 0
		for key, held := range convert.Pairs(waiting[0].table) {
			if seen++; seen > maxNames || len(names) >= maxNames {
				break
			}
			name, isText := key.(lua.LString)
			if !isText || !identifier.MatchString(string(name)) {
				continue
			}
			path := waiting[0].prefix + string(name)
			names = append(names, value.String(path))
			if table, isTable := held.(*lua.LTable); isTable && table != globals && strings.Count(path, ".") < nameDepth {
				waiting = append(waiting, owner{path + ".", table})
			}
		}
	}
	return names
}
