package reference

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func TestAPluginsTextStaysText(t *testing.T) {
	const odd = "@class Odd ]] --\rprint('ran')\nprint('ran')\n```\n@type <b>[a](b) |\x1b"
	fields := []decl.Field{{Name: "end", Type: decl.Enum(strings.ReplaceAll(odd, "<b>", "")), Doc: odd}}
	declared := &Reference{Components: []decl.Component{{Name: "Odd", Doc: odd, Fields: fields}}}
	declared.Add("../README", odd, []decl.Function{
		{Name: "wind.until", Doc: odd, Example: "```\n@type\rprint('ran')", Params: fields, Results: fields},
		{Name: "nil", Params: []decl.Field{{Name: "options", Type: decl.TableOf(fields...)}}},
	})
	stubs := declared.Stubs()["bulkhead.lua"]
	command := exec.Command("lua5.4", "-")
	command.Stdin = strings.NewReader(stubs + `print(type(wind["until"]))`)
	if output, err := command.CombinedOutput(); string(output) != "function\n" || strings.Contains(stubs, "--- @") {
		t.Errorf("got %q, %v from:\n%s", output, err, stubs)
	}
	for name, text := range declared.Pages() {
		if strings.Contains(name, "/") || strings.Contains(text, " <b>") || strings.ContainsAny(text, "\r\x1b") {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}
