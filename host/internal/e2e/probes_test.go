package e2e_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// probePrelude stands in for one call in an example, which gives it arguments
// that are otherwise right. vary, which each test defines, is given a way to
// make that call with one argument replaced, and how many there were.
const probePrelude = `
local function probe(callee, self, ...)
  local given = table.pack(...)
  vary(function(place, replacement)
    local arguments = table.move(given, 1, given.n, 1, {})
    arguments[place] = replacement
    local _, problem = pcall(callee, self, table.unpack(arguments, 1, math.max(given.n, place)))
    return tostring(problem)
  end, given.n)
  return callee(self, ...)
end
`

// probed returns a member's example with its first call of that member made through probe.
func probed(declared *member) (string, bool) {
	name := regexp.QuoteMeta(declared.Name)
	pattern := `(^|[^\w.:])()(` + regexp.QuoteMeta(declared.owner) + name + `)([({])`
	callee := "%s(...)"
	if strings.HasSuffix(declared.owner, ":") {
		pattern = `(^|[^\w.:])(\w(?:[\w.:]|\((?:[^()]|\([^()]*\))*\))*)(:` + name + `)([({])`
		callee = "self%s(...)"
	}
	source := declared.Example
	at := regexp.MustCompile(pattern).FindStringSubmatchIndex(source)
	if at == nil {
		return "", false
	}
	self, called, rest := source[at[4]:at[5]], source[at[6]:at[7]], source[at[8]:]
	if self == "" {
		self = "nil"
	}
	switch {
	case rest[0] == '{':
		end := closingBrace(rest)
		rest = ", " + rest[:end] + ")" + rest[end:]
	case strings.HasPrefix(rest, "()"):
		rest = rest[1:]
	default:
		rest = ", " + rest[1:]
	}
	return probePrelude + source[:at[3]] + "probe(function(self, ...) return " + fmt.Sprintf(callee, called) + " end, " + self + rest, true
}

// closingBrace returns the length of the table constructor that text starts with.
func closingBrace(text string) int {
	depth := 0
	for index := range text {
		depth += strings.Count(text[index:index+1], "{") - strings.Count(text[index:index+1], "}")
		if depth == 0 {
			return index + 1
		}
	}
	return len(text)
}

func TestEveryOptionsTableRefusesAnUnknownKey(t *testing.T) {
	eachArea(t, func(t *testing.T, declared *member) []trial {
		var trials []trial
		for place, param := range declared.Params {
			if len(param.Options) == 0 || !declared.callable {
				continue
			}
			source, found := probed(declared)
			if !found {
				t.Errorf("the example of %s%s does not call it", declared.owner, declared.Name)
			}
			vary := fmt.Sprintf("local function vary(call) log(call(%d, { zebraStripes = 1 })) end", place+1)
			trials = append(trials, trial{declared.owner + declared.Name, vary + source, func(lines []logLine) string {
				for _, line := range lines {
					unlisted := func(field decl.Field) bool { return !strings.Contains(line.Message, field.Name) }
					if strings.Contains(line.Message, "zebraStripes") && !slices.ContainsFunc(param.Options, unlisted) {
						return ""
					}
				}
				return fmt.Sprintf("no refusal names the key and those accepted: %v", lines)
			}})
		}
		return trials
	})
}

// wildPrelude passes to try each number that must do no harm, bare and in every form of vector.
const wildPrelude = `
local function eachWild(try)
  for _, wild in ipairs({ 0 / 0, 1 / 0, -1 / 0, 1e54, -1e54 }) do
    local _, vector = pcall(vec3, wild, 1, wild)
    for _, form in ipairs({ wild, vector, { x = 1, y = wild, z = 1 }, { wild, wild, wild } }) do
      local problem = try(form)
      if problem:find("runtime error", 1, true) then log("FAULT", problem) end
      -- The next call may write over what this one did before the watcher sees it.
      local sum = node.pos:length() + node.size:length() + node.vel:length() + node.yaw + node.pitch + node.roll
      if not (sum < 1e30) then log("FAULT", "the node took", wild) end
    end
  end
end
`

func wildSource(declared *member) (string, bool) {
	if declared.setable && declared.owner == "node." {
		return fmt.Sprintf(`function fixedUpdate(node)
			if tried then return end
			tried = true
			eachWild(function(wild) return tostring((select(2, pcall(function() node.%s = wild end)))) end)
			log("TRIED")
		end`, declared.Name), true
	}
	vary := fmt.Sprintf("local function vary(call, count)\nif tried then return end\ntried = true\n"+
		"for place = 1, math.max(count, %d) do eachWild(function(wild) return call(place, wild) end) end\n", len(declared.Params))
	for place, param := range declared.Params {
		for _, option := range param.Options {
			vary += fmt.Sprintf("eachWild(function(wild) return call(%d, { [%q] = wild }) end)\n", place+1, option.Name)
		}
	}
	source, found := probed(declared)
	return vary + "log('TRIED')\nend" + source, found
}

func TestWildNumbersHarmNoProcessAndLeaveTheWorldFinite(t *testing.T) {
	numeric := regexp.MustCompile(`number|integer|vec|any|table`)
	eachArea(t, func(t *testing.T, declared *member) []trial {
		takesNumbers := false
		for _, param := range declared.Params {
			takesNumbers = takesNumbers || declared.callable && numeric.MatchString(string(param.Type))
		}
		if !takesNumbers && (!declared.setable || declared.owner != "node.") {
			return nil
		}
		source, found := wildSource(declared)
		if !found {
			t.Errorf("the example of %s%s does not call it", declared.owner, declared.Name)
			return nil
		}
		return []trial{{declared.owner + declared.Name, wildPrelude + source, judgeWild}}
	})
}

func judgeWild(lines []logLine) string {
	harm := regexp.MustCompile(`^FAULT|runtime error|was lost|was abandoned`)
	for _, line := range lines {
		if harm.MatchString(line.Message) || line.Script == "scripts/watcher.lua" && line.Level == "error" {
			return line.Message
		}
	}
	return unlessLogged(lines, "TRIED", fmt.Sprintf("its example never reaches the call: %v", lines)) +
		unlessLogged(lines, "WATCHED", "the world was not watched")
}
