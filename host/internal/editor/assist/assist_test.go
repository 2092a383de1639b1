package assist

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/reference"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

const (
	cursor     = "‸"
	mainScript = "scripts/main.lua"
)

func newService(t testing.TB) *Service {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"scripts/lib/units.lua": "\uFEFFlocal M = { mile = 1609 }\r\n-- Metres to miles.\r\nfunction M.toMiles(metres) return metres / M.mile end\r\nreturn M\r\n",
		"scripts/health.lua":    "function hurt(amount) log(require('lib.units').mile) end",
		"scripts/open.lua":      "-- stale Mile",
		mainScript:              "",
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700), os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	files, err := project.OpenFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	declared := reference.New([]decl.Component{{Name: "RigidBody", Fields: []decl.Field{
		{Name: "friction", Type: decl.Number(), Doc: "How it grips."},
		{Name: "half", Type: decl.Vector(), Aliases: []decl.Alias{{Name: "half_x", Axis: "x"}}},
	}}})
	declared.Add("wind", "The wind.", []decl.Function{
		{Name: "wind.at", Doc: "Samples it.", Results: []decl.Field{{Name: "gust", Type: decl.TableOf(decl.Field{Name: "flow", Type: decl.Vector()})}}},
		{Name: "node:hoistSail", Doc: "Hoists.", Params: []decl.Field{{Name: "node", Type: decl.Node()}}},
	})
	return New(Options{Reference: declared, Files: files, Unsaved: func(path string) (string, bool) { return "-- é MILE", path == "scripts/open.lua" }})
}

// split takes the cursor out of a source.
func split(marked string) (string, string, Position) {
	before, after, _ := strings.Cut(marked, cursor)
	return mainScript, before + after, newLines(before).position(len(before))
}

func TestCompletionOffersWhatFits(t *testing.T) {
	service := newService(t)
	for _, test := range []struct{ source, first, never string }{
		{"local rb = node:getComponent('RigidBody')\nrb.fri‸", "friction", ""},
		{"local rb\nfunction start() rb = node:getComponent('RigidBody') end\nfunction update() rb.half_‸", "half_x", ""},
		{"function f(rb) rb.fri‸ end", "friction", ""},
		{"function f(anim) anim:pl‸ end", "playAnimation", ""},
		{"defaults = { speed = 1, lift = 2 }\nfunction update(node, dt)\n  if params.‸\n  log(1)\nend", "speed", "pos"},
		{"defaults = { target = noderef() }\nparams.target:lookA‸", "lookAt", ""},
		{"function update(me) me.pos:norm‸", "normalized", ""},
		{"local v = -(node.pos * 2)\nv.‸", "x", "yaw"},
		{"for _, each in ipairs(findAll('a')) do each.ya‸ end", "yaw", ""},
		{"function onCollisionEnter(node, other, hit) hit.imp‸", "impulse", ""},
		{"wind.‸", "at", "yaw"},
		{"wind.at().flow:cro‸", "cross", ""},
		{"node:hoi‸", "hoistSail", ""},
		{"node.look‸", "", "lookAt"},
		{"math.flo‸", "floor", ""},
		{"local s = 'a'\ns:up‸", "upper", "setUp"},
		{"local units = require('lib.units')\nunits.to‸", "toMiles", ""},
		{"findScript('health').hu‸", "hurt", ""},
		{"local Cat = {}\nCat.__index = Cat\nfunction Cat.new() return setmetatable({}, Cat) end\nfunction Cat:purr() end\nCat.new():pu‸", "purr", ""},
		{"local Cat = { lives = 9 }\nfunction Cat:purr() self.‸ end", "lives", "pos"},
		{"local speed = 1\ndo local spent = 2 end\nlocal function f(spear) x = spe‸ end\nlocal spell", "spear", "spent"},
		{"local spell = spe‸", "", "spell"},
		{"x = = @ )\nend end\nlocal kept = 1\nfor i = 1, kep‸", "kept", ""},
		{"repeat local done = true until don‸", "done", ""},
		{"whi‸", "while", ""},
		{"function fix‸", "fixedUpdate", ""},
		{"local fun‸", "function", ""},
		{"local a, b = b, a\na = b\nb = a\na.zzz‸", "", ""},
		{"gameO‸", "", "gameObject"},
		{"--@style object\ngameO‸", "gameObject", ""},
		{"--@style object\nfunction sta‸", "", "start"},
		{"--@style object\ninput.moveF‸", "moveForward", ""},
		{"--@style object\nfind('a').setPos‸", "setPosition", ""},
		{"--@style object\ngameObject.lookA‸", "lookAt", ""},
	} {
		var names []string
		for _, entry := range service.Complete(split(test.source)).Entries {
			names = append(names, entry.Name)
		}
		if test.first != "" && slices.Index(names, test.first) != 0 || slices.Contains(names, test.never) {
			t.Errorf("%q offers %v", test.source, names)
		}
	}
}

func TestCompletionReplacesWhatWasTyped(t *testing.T) {
	if got := newService(t).Complete(split("\nlog('é', node.ya‸)")).Replace; got != (Range{Position{1, 15}, Position{1, 17}}) {
		t.Errorf("got %v", got)
	}
}

func TestNothingIsOfferedInStringsCommentsOrNumbers(t *testing.T) {
	service := newService(t)
	for _, source := range []string{`log("node.‸")`, `log("node.‸`, "-- node.‸", "-- a ‸", "--[[\nnode.‸\n]]", "x = [[\nnode.‸", "x = 1.‸", "x = 'a\\\nnode.‸"} {
		if entries := service.Complete(split(source)).Entries; len(entries) > 0 {
			t.Errorf("%q offers %s", source, entries[0].Name)
		}
	}
}

func TestThePopupOpensByItselfOnlyAfterADotOrAColon(t *testing.T) {
	for line, want := range map[string]bool{
		"node.": true, "f():": true, "a1.": true, "node": false, "node.x": false, "a ..": false, "x = 1.": false, "::a::": false, "'a.": false, "-- a.": false, "a. ": false, "": false,
	} {
		if OpensByItself(line, len(line), State{}) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
}

func TestEveryEntryHasADocAndAnExampleThatParses(t *testing.T) {
	service := newService(t)
	for _, style := range []catalog{service.nodeStyle, service.objectStyle} {
		for owner, members := range style {
			for _, known := range members {
				if _, err := syntax.Parse("example", known.Example); err != nil || known.Doc == "" || known.Example == "" {
					t.Errorf("%s of %s: %+v, %v", known.Name, owner, known.Entry, err)
				}
			}
		}
	}
}

func TestHoverDescribesDeclaredAndWrittenNames(t *testing.T) {
	service := newService(t)
	for source, want := range map[string]string{
		"wind.‸at()":                       "wind.at() -> table Samples it.",
		"function f(rb) rb.fr‸iction = 1":  "RigidBody.friction: number How it grips.",
		"require('lib.units').toM‸iles(1)": "M.toMiles(metres) Metres to miles.",
		"local ‸v = vec3(1, 2, 3)":         "v: vec3 Defined at line 1",
		"defaults = {\n--@range 0 1\n--@desc How fast.\nspeed = 1 }\nlog(params.‸speed)": "params.speed: number How fast.",
		"log('‸log')": "", "unk‸nown()": "",
	} {
		entry, found := service.Hover(split(source))
		if got := entry.Signature + " " + entry.Doc; found != (want != "") || !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q", source, got)
		}
	}
}

func spell(locations ...Location) (spelled string) {
	for _, at := range locations {
		spelled += fmt.Sprintf("%s:%d:%d ", strings.TrimSuffix(filepath.Base(at.Path), ".lua"), at.Start.Line, at.Start.Column)
	}
	return strings.TrimSpace(spelled)
}

func TestDefinitionsAndReferencesFollowScopesAndModules(t *testing.T) {
	service := newService(t)
	for _, test := range []struct{ source, definition, references string }{
		{"local a = 1\ndo local a = a\nlog(a) end\nlog(‸a, 'a', t.a) -- a", "main:0:6", "main:0:6 main:1:13 main:3:4"},
		{"function f() hurt‸() end\nfunction hurt() end", "main:1:9", "main:0:13 main:1:9"},
		{"log(params.‸speed)\ndefaults = { speed = 1 }\nlocal speed", "main:1:13", "main:0:11 main:1:13"},
		{"local u = require 'lib/units'\nlog(u.‸mile, mile)", "units:0:12", "main:1:6 health:0:47 units:0:12 units:2:45"},
		{"node:getScript('health').‸hurt(1)", "health:0:9", "main:0:25 health:0:9"},
		{"require('lib.‸units')", "units:0:0", ""},
		{"‸log(1)", "", "main:0:0 health:0:22"},
		{"require('../‸outside')", "", ""},
	} {
		definition := ""
		if at, found := service.Definition(split(test.source)); found {
			definition = spell(at)
		}
		if references := spell(service.References(split(test.source))...); definition != test.definition || references != test.references {
			t.Errorf("%q is defined at %q and mentioned at %q", test.source, definition, references)
		}
	}
}

func TestSearchReadsOpenScriptsInPlaceOfTheirFiles(t *testing.T) {
	service := newService(t)
	for matchCase, want := range map[bool]string{true: "open:0:6", false: "health:0:47 units:0:12 units:1:13 units:2:13 open:0:6"} {
		if found, more, err := service.Search(t.Context(), "MILE", matchCase); spell(found...) != want || more || err != nil {
			t.Errorf("matching case %v: got %s, %v, %v", matchCase, spell(found...), more, err)
		}
	}
}

func TestProblemsAreTheLintersInBytes(t *testing.T) {
	service := newService(t)
	warnings := service.Check(mainScript, "function update(node)\n  log('é') sped = 1\nend")
	if len(warnings) != 1 || warnings[0].Position != (Position{1, 12}) || warnings[0].Rule != "undeclared-assignment" || warnings[0].IsError {
		t.Errorf("got %+v", warnings)
	}
	if faults := service.Check(mainScript, "if x then\n"); len(faults) != 1 || !faults[0].IsError {
		t.Errorf("got %+v", faults)
	}
}

func TestHighlightCarriesItsStateAndColoursBrokenCode(t *testing.T) {
	var state State
	for _, test := range []struct {
		line string
		want []Class
	}{
		{`local a = b.c(1) --[=[ x`, []Class{Keyword, Plain, Symbol, Plain, Symbol, Call, Symbol, Number, Symbol, Comment}},
		{`]] still`, []Class{Comment}},
		{`]=] t.x = "one \`, []Class{Comment, Plain, Symbol, Member, Symbol, String}},
		{`two" é "unfinished`, []Class{String, Symbol, String}},
		{`#t continue --@keep`, []Class{Symbol, Plain, Keyword, Directive}},
	} {
		var spans []Span
		spans, state = Highlight(nil, test.line, state)
		if !slices.EqualFunc(spans, test.want, func(span Span, class Class) bool { return span.Class == class }) {
			t.Errorf("%q: got %v", test.line, spans)
		}
	}
	if state != (State{}) {
		t.Errorf("it ends in %v", state)
	}
}

const sample = `local Walker = { pace = 2 }
function Walker:step(node, dt) -- moves it
  local rb = node:getComponent("RigidBody")
  for _, other in ipairs(node:children()) do
    if other.y > self.pace then other.pos += vec3(0, dt, 0) end
  end
  rb.friction = math.min(params.grip, require("lib.units")["mile"])
end
log(Walker, 'done')
Walker = nil
`

func FuzzNoQuestionPanics(f *testing.F) {
	for cut := 0; cut < len(sample); cut += 3 {
		f.Add(sample[:cut], cut)
		f.Add(sample[:cut]+sample[cut+1:], cut)
	}
	service := newService(f)
	f.Fuzz(func(_ *testing.T, source string, offset int) {
		at := newLines(source).position(max(offset, 0))
		service.Complete(mainScript, source, at)
		service.Hover(mainScript, source, at)
		service.Definition(mainScript, source, at)
		service.References(mainScript, source, at)
		service.Check(mainScript, source)
	})
}

func BenchmarkTenThousandLines(b *testing.B) {
	service, source := newService(b), strings.Repeat(sample, 1000)
	end := Position{Line: 10_000}
	for _, job := range []struct {
		name string
		run  func()
	}{
		{"highlight", func() {
			var spans []Span
			var state State
			for line := range strings.SplitSeq(source, "\n") {
				spans, state = Highlight(spans[:0], line, state)
			}
		}},
		{"complete", func() { service.latest = nil; service.Complete(mainScript, source+"node.", Position{end.Line, 5}) }},
		{"complete next letter", func() { service.Complete(mainScript, source+"node.y", Position{end.Line, 6}) }},
		{"hover", func() { service.Hover(mainScript, source, Position{Line: end.Line - 2}) }},
		{"references", func() { service.References(mainScript, source, Position{6, 6}) }},
		{"check", func() { service.Check(mainScript, source) }},
		{"format", func() { _, _ = Format(mainScript, source) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			for b.Loop() {
				job.run()
			}
		})
	}
}
