package cli

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/scaffold"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/sdk/conformance"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// pluginAuthorCommands are the subcommands of `plugin` for those who write one.
type pluginAuthorCommands struct {
	New  pluginNewCommand  `cmd:"" help:"Write a Go module with a small plugin and its tests."`
	Test pluginTestCommand `cmd:"" help:"Check that a plugin keeps the protocol and its slot's contract."`
}

type pluginNewCommand struct {
	Dir  string `arg:"" help:"The folder to make. If it exists, it must be empty."`
	Name string `help:"The plugin's slot and Lua table. The default is the folder's name."`
}

// Run writes the module.
func (n *pluginNewCommand) Run(c *console) error {
	if n.Name == "" {
		n.Name = scaffold.Name(n.Dir)
	}
	if err := scaffold.Write(n.Dir, n.Name); err != nil {
		return err
	}
	c.printf("Wrote a plugin in %s. Run `go test` and `go build` there, and then:\n  bulkhead play PROJECT --plugin %s=./bulkhead-%[2]s\n", logbook.Printable(n.Dir), n.Name)
	return nil
}

type pluginTestCommand struct {
	Binary  string `arg:"" help:"The plugin: a path, or a bulkhead-* program. It is native code, and runs with all your rights."`
	Slot    string `help:"The slot whose contract it must keep. The default is the word after bulkhead- in its manifest's name."`
	Options string `default:"{}" placeholder:"JSON" help:"Its options, as a JSON object."`
	JSON    bool   `name:"json" help:"Print one JSON document."`
}

type pluginTestReport struct {
	OK     bool                 `json:"ok"`
	Checks []conformance.Result `json:"checks"`
}

// Run prints each check as it ends.
func (p *pluginTestCommand) Run(c *console) error {
	slot, err := p.slot()
	if err != nil {
		return err
	}
	var report pluginTestReport
	counts := map[conformance.Verdict]int{}
	conformance.Run(slot, func(result conformance.Result) bool {
		report.Checks = append(report.Checks, result)
		if counts[result.Verdict]++; !p.JSON {
			c.printf("%-8s %s\n", result.Verdict, result.Check)
			for line := range strings.Lines(result.Detail) {
				c.printf("           %s\n", logbook.Printable(strings.TrimRight(line, "\n")))
			}
		}
		return c.ctx.Err() == nil
	})
	if report.OK = counts[conformance.Failed] == 0 && c.ctx.Err() == nil; !p.JSON {
		c.printf("%d passed, %d failed, %d skipped.\n", counts[conformance.Passed], counts[conformance.Failed], counts[conformance.Skipped])
	} else if err := printJSON(c, report); err != nil {
		return err
	}
	return failedUnless(report.OK)
}

func (p *pluginTestCommand) slot() (sdktest.Slot, error) {
	var given map[string]value.Value
	if err := json.Unmarshal([]byte(p.Options), &given); err != nil {
		return sdktest.Slot{}, fmt.Errorf(`--options %q is not accepted; it takes a JSON object, such as {"threads": 1}`, p.Options)
	}
	options := sdktest.Fields{}
	for name, option := range given {
		options[name] = option
	}
	binary, err := filepath.Abs(p.Binary)
	if err == nil {
		binary, err = exec.LookPath(binary)
	}
	if err != nil && strings.HasPrefix(p.Binary, "bulkhead-") && !strings.Contains(p.Binary, "/") {
		binary, err = supervisor.Locate(p.Binary)
	}
	return sdktest.Slot{Name: p.Slot, Program: sdktest.Binary(binary), Options: options}, err
}
