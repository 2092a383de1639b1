package format

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

const tidy = `#!/usr/bin/env bulkhead
local speed   = 1  -- aligned
local list = {
  -1,
  name = "end" ..
    "do",
  { 1, 2 }, -- if
}

local function step(a,
  b)
  if a and
      b then
    spawn("x", function(root)
      root.x += 1
    end)
  elseif b then
    -- nothing yet
  else
    repeat
      continue
    until a
  end
  for _, v in ipairs({
    1,
  })
  do
    do return end
    ::again::
  end
  local total = a
    -- and then
    + b
  return list
    :first(speed)
end
`

func formatted(t *testing.T, source string) string {
	t.Helper()
	result, err := Source("a.lua", source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return result
}

func TestLinesAreIndentedByDepth(t *testing.T) {
	_, body, _ := strings.Cut(tidy, "\n")
	for _, indent := range []string{"", "\t", "       "} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			messy := regexp.MustCompile(`(?m)^ *`).ReplaceAllString(body, indent)
			messy = strings.ReplaceAll(messy, "\n", " \t"+lineEnd)
			if got, want := formatted(t, messy), strings.ReplaceAll(body, "\n", lineEnd); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		}
	}
}

func TestWhatIsNotIndentationStays(t *testing.T) {
	for source, want := range map[string]string{
		"":                                    "",
		" \n\n":                               "",
		"\uFEFF  a()\r\n\r\n\r\n b()":         "\uFEFFa()\r\n\r\n\r\nb()\r\n",
		"a()\n\n\n":                           "a()\n",
		"do\nx = [[ \n\t a  \n]]  \nend":      "do\n  x = [[ \n\t a  \n]]\nend\n",
		"do\n--[[ \n\t a ]] x()\nend":         "do\n  --[[ \n\t a ]] x()\nend\n",
		"do\n\t\tx() --@keep\n\t\ty()\nend":   "do\n\t\tx() --@keep\n  y()\nend\n",
		"--@noformat\n   x()  ":               "--@noformat\n   x()  ",
		"  x('--@noformat')":                  "x('--@noformat')\n",
		"do\nx() -- one\n    -- two\nend":     "do\n  x() -- one\n      -- two\nend\n",
		"do\nx() -- one\n        -- two\nend": "do\n  x() -- one\n  -- two\nend\n",
	} {
		if got := formatted(t, source); got != want {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestASourceIsNeverIndentedPastTheLimit(t *testing.T) {
	source := strings.Repeat("do\n", 200) + strings.Repeat("f()\n", 30_000) + strings.Repeat("end\n", 200)
	if _, err := Source("a.lua", source); err == nil || !strings.Contains(err.Error(), "8 MB") {
		t.Errorf("got %v", err)
	}
}

func words(source string) []string {
	var texts []string
	_ = syntax.Scan("a.lua", source, func(token syntax.Token) { texts = append(texts, token.Text) })
	return texts
}

func checkPromises(t *testing.T, source string) {
	t.Helper()
	once := formatted(t, source)
	if !slices.Equal(words(once), words(source)) {
		t.Fatalf("the tokens of %q changed: %q", source, once)
	}
	if twice := formatted(t, once); twice != once {
		t.Fatalf("%q gives %q, then %q", source, once, twice)
	}
}

func TestAnySpacingKeepsItsTokensAndSettlesAtOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	gaps := []string{" ", " ", " ", "\t", "\n", "\n    ", " \r\n\t", "\r", "\n\n", " -- é \n", "\n  --\n", " --@keep\n", " --[[\n ]] "}
	for range 500 {
		var source strings.Builder
		for _, word := range words(tidy)[1:] {
			source.WriteString(word)
			if strings.HasPrefix(word, "--") {
				source.WriteString("\n")
			}
			source.WriteString(gaps[random.IntN(len(gaps))])
		}
		checkPromises(t, source.String())
	}
}

func FuzzSource(f *testing.F) {
	f.Add(tidy)
	f.Add("\uFEFFdo\r\n\tx() --@keep\r\n y() -- a\n     -- b\n\rend --[[\n]]")
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := syntax.Parse("a.lua", source); err == nil {
			checkPromises(t, source)
		}
	})
}
