package lint

import (
	"fmt"
	"strings"
	"testing"
)

// expectations pair a source with a piece of its one finding, or with "" if it has none.
type expectations map[string]string

func (cases expectations) check(t *testing.T, options Options) {
	t.Helper()
	linter := New(options)
	for source, want := range cases {
		findings := linter.Source("a.lua", source)
		if want == "" && len(findings) > 0 || want != "" && (len(findings) != 1 || !strings.Contains(findings[0].String(), want)) {
			t.Errorf("%.200q gives %v, want %q", source, findings, want)
		}
	}
}

func TestUndeclaredAssignmentsNameWhatWasMeant(t *testing.T) {
	expectations{
		"local speed = 1\nfunction f() sped = speed end":         "a.lua:2:14: assignment to undeclared `sped` (did you mean `speed`?)",
		"score = 0 function f() scroe += 1 end":                  "did you mean `score`",
		"do local speed; g(speed) end function f() sped = 1 end": "undeclared `sped`; declare",
		"function f() hp = 1 end\nlocal hp; g(hp)":               "the local of that name at line 2 is not in scope here",
		"function f() score = 1 end if a then score = 0 end":     "",
		"function f(a) a = 1; t.x = 2 end":                       "",
	}.check(t, Options{})
}

func TestUnusedLocalsAreThoseNeverRead(t *testing.T) {
	expectations{
		"local a; a = 1":                      "1:7: unused local `a`",
		"local function helper() end":         "unused local `helper`",
		"local _a; local b <close> = f()":     "",
		"local t = {}; t.x = 1":               "",
		"function f(a) for k in g do end end": "",
	}.check(t, Options{})
}

func numbered(prefix string, count int) string {
	var names []string
	for index := range count {
		names = append(names, fmt.Sprint(prefix, index))
	}
	return strings.Join(names, ",")
}

func TestPressureIsReportedBeforeTheCaps(t *testing.T) {
	nested := func(inner int) string {
		return fmt.Sprintf("local %s function f() local %s return function() return %[1]s, %s end end", numbered("a", 104), numbered("b", inner))
	}
	expectations{
		"local " + numbered("_", 203): "",
		"local " + numbered("_", 204): "204 file-scope locals",
		nested(100):                   "",
		nested(101):                   "uses 205 upvalues",
	}.check(t, Options{})
}

func TestAHookThatForgotTheNodeIsFlaggedInNodeStyleOnly(t *testing.T) {
	expectations{
		"function update(dt) end":                        "so `dt` would be the node; write `function update(node, dt)`",
		"lateUpdate = function(deltaTime, node) end":     "`deltaTime` would be the node",
		"function fixedUpdate(h) node.x = h * 2 end":     "`h` would be the node",
		"function update(self) self.x = self.x * dt end": "",
		"function update() end function tick(dt) end":    "",
		"local t = {} function t.update(dt) end":         "",
		"--@style object\nfunction update(dt) end":       "",
	}.check(t, Options{})
	expectations{
		"function update(dt) end":                "",
		"--@style node\nfunction update(dt) end": "hook-without-node",
	}.check(t, Options{ObjectStyle: true})
}

func TestWhatBelongsToTheOtherStyleIsFlagged(t *testing.T) {
	expectations{
		"function init() gameObject.destroy() end": "`gameObject` is nil in node style",
		"print(multiplayer.isHost())":              "`multiplayer` is nil in node style",
		"return { isHost = multiplayer.isHost }":   "",
		"gameObject = node print(gameObject)":      "",
		"--@style objekt":                          "it takes node or object",
	}.check(t, Options{})
	expectations{
		"function update(node, dt) end":                                      "write `function update(deltaTime)`",
		"function start() end":                                               "name it `init`",
		"function start() end function init() start() end":                   "",
		"function onTriggerEnter(other) end":                                 "registerForCollisions",
		"function init() function onPlayerAction() end end":                  "",
		"function onCollisionEnter() end gameObject:registerForCollisions()": "",
	}.check(t, Options{ObjectStyle: true})
}

func TestDefaultsMustBeLiteral(t *testing.T) {
	expectations{
		"defaults = { a = -1, b = 'x', c = { 1, 0 }, d = noderef(), e = scriptref('hp') }": "",
		"defaults = { a = 2 * math.pi }":    "1:18: the default `2 * math.pi` is computed",
		"defaults = { [key] = 1 }":          "the key `key` is computed",
		"defaults = make()":                 "`defaults` is computed",
		"defaults = {}\ndefaults.a = 1":     "2:1: `defaults.a` is set outside the table",
		"local defaults = f(); g(defaults)": "",
	}.check(t, Options{})
}

func TestNolintSilencesALineOrAFile(t *testing.T) {
	expectations{
		"local a --@nolint\nlocal b":         "unused local `b`",
		"local a -- kept --@nolint":          "",
		"local a\r\n  --@nolint\r\nlocal b":  "",
		"\uFEFF--@nolint generated\nlocal a": "",
		"-- see --@nolint\nlocal a":          "unused",
		"local a = '--@nolint'":              "unused",
		"local a --@nolinting":               "unused",
		"--@nolint\nlocal = 1":               "2:7: expected a name, found '=' [syntax]",
	}.check(t, Options{})
}

func TestVec3ListsWhatFastVectorsWouldBreak(t *testing.T) {
	expectations{
		"local v = vec3(1) v.x = 0":                                  "1:19: assigning `v.x` raises with fast vectors; write `v = v:withX(0)`",
		"node.vel.y -= a + b":                                        "write `node.vel = node.vel:withY(node.vel.y - (a + b))`",
		"function f(p) p.z = 1 end":                                  "if `p` is a vec3, assigning",
		"local v = node.pos * 2 log(type(v))":                        "`type(v)` is \"vector\"",
		"function f(p) return 'table' == type(p) end":                "vec3-type",
		"function f(p) return type(p) == 'string' end":               "",
		"function update(n) n.x = 1 node.y = 2 params.z = 3 end":     "",
		"local eye function start() eye = find('Eye') eye.y = 1 end": "",
		"spawn('a', vec3(), function(root) root.x = 1 end)":          "",
		"for _, child in ipairs(findAll('a')) do child.x = 1 end":    "",
		"local t, unused = {} t.x = 1":                               "",
	}.check(t, Options{Vec3: true})
}

func FuzzSource(f *testing.F) {
	f.Add("defaults = {a = -1, f()} local v, w = vec3() function update(dt) v.x += type(v) q = 1 end --@nolint")
	f.Add("for a, b in ipairs(findAll()) do spawn(function() end) end")
	linters := []*Linter{New(Options{}), New(Options{Vec3: true})}
	f.Fuzz(func(t *testing.T, source string) {
		for _, linter := range linters {
			for _, finding := range linter.Source("a.lua", source) {
				if finding.Line < 1 || finding.Column < 1 {
					t.Fatalf("%v has no place", finding)
				}
			}
		}
	})
}
