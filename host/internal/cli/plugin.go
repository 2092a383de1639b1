package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"text/tabwriter"

	"github.com/bulkhead-engine/bulkhead/host/internal/consent"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/remote"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
)

type pluginCommands struct {
	List pluginListCommand `cmd:"" help:"Show which plugin fills each slot, in a running game or a project."`
	Swap pluginSwapCommand `cmd:"" help:"Put another plugin in a slot of a running game."`
	pluginAuthorCommands
}

// The commands that a running game takes about its plugins.
const (
	commandPluginList = "plugin.list"
	commandPluginSwap = "plugin.swap"
)

type swapArguments struct {
	Slot   string `json:"slot"`
	Plugin string `json:"plugin"`
}

func handlePlugins(server *remote.Server, playing *game.Game) {
	plugins := playing.Plugins()
	remote.Handle(server, commandPluginList, func(remote.Nothing) ([]slots.Status, error) { return plugins.Statuses(), nil })
	remote.HandleLater(server, commandPluginSwap, func(asked swapArguments, reply func(slots.Status, error)) {
		plugins.Swap(asked.Slot, asked.Plugin, func(err error) {
			if err != nil {
				reply(slots.Status{}, err)
				return
			}
			statuses := plugins.Statuses()
			reply(statuses[slices.IndexFunc(statuses, func(status slots.Status) bool { return status.Slot == asked.Slot })], nil)
		})
	})
}

type pluginSwapCommand struct {
	Slot   string `arg:"" help:"The slot, such as physics."`
	Plugin string `arg:"" help:"A path, or a bulkhead-* program beside the game's host or on its PATH."`
	hostFlag
	JSON bool `name:"json" help:"Print the slot's new state as one JSON document."`
}

// Run returns once the new plugin has taken over, or has been turned down.
func (p *pluginSwapCommand) Run(c *console) error {
	pid, err := remote.Find(c.ctx, p.PID)
	if err == nil && slots.NamesPath(p.Plugin) {
		p.Plugin, err = filepath.Abs(p.Plugin)
	}
	if err != nil {
		return err
	}
	status, err := remote.Call[slots.Status](c.ctx, pid, commandPluginSwap, swapArguments{p.Slot, p.Plugin})
	if err != nil {
		return c.failIfRefused(err)
	}
	if p.JSON {
		return printJSON(c, status)
	}
	c.printf("the slot %s now runs %s, as process %d\n", status.Slot, logbook.Printable(status.Path), status.PID)
	for _, lack := range status.Lacks {
		c.printf("it lacks %s\n", logbook.Printable(lack.String()))
	}
	return nil
}

type pluginListCommand struct {
	Project string `arg:"" optional:"" help:"A project, whose plugins are found and not run. The default is the running game, or else the project here."`
	hostFlag
	JSON bool `name:"json" help:"Print the list as one JSON document."`
}

// Run prints one row for each slot.
func (p *pluginListCommand) Run(c *console) error {
	statuses, err := p.find(c)
	if err != nil {
		return err
	}
	if p.JSON {
		return printJSON(c, statuses)
	}
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "SLOT\tPLUGIN\tSTATE\tPID\tRESTARTS\tPATH")
	for _, status := range statuses {
		pid := "-"
		if status.PID != 0 {
			pid = strconv.Itoa(status.PID)
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\t%s\n", status.Slot, logbook.Printable(status.Plugin), status.State, pid, status.Restarts, logbook.Printable(status.Path))
	}
	return table.Flush()
}

func (p *pluginListCommand) find(c *console) ([]slots.Status, error) {
	if p.Project != "" && p.PID != 0 {
		return nil, errors.New("give a project or --pid, not both")
	}
	if p.Project != "" {
		return projectStatuses(p.Project)
	}
	pid, err := remote.Find(c.ctx, p.PID)
	if err == nil {
		return remote.Call[[]slots.Status](c.ctx, pid, commandPluginList, remote.Nothing{})
	}
	if !errors.Is(err, remote.ErrNoHost) {
		return nil, err
	}
	if _, err := os.Stat(project.ConfigName); err == nil {
		return projectStatuses(".")
	}
	var statuses []slots.Status
	for _, name := range project.BuiltInSlots() {
		statuses = append(statuses, idleStatus(project.DefaultSlot(name), "."))
	}
	return statuses, nil
}

func projectStatuses(path string) (statuses []slots.Status, err error) {
	err = withProject(path, func(files *project.Project) error {
		for _, config := range slices.Concat(files.Config.Slots, files.DemandedSlots(false)) {
			statuses = append(statuses, idleStatus(config, files.Dir))
		}
		return nil
	})
	return statuses, err
}

// idleStatus says what playing the project in a folder would find in a slot.
func idleStatus(config project.Slot, folder string) slots.Status {
	status := slots.Status{Slot: config.Name, Plugin: config.Use, State: "ready"}
	var err error
	if status.Path, err = slots.FindProgram(config.Use, folder); err == nil && slots.NamesPath(config.Use) {
		var grant consent.Grant
		if grant, err = consent.For(folder, status.Path); !grant.Given() {
			status.State = "needs consent"
		}
	}
	if err != nil {
		status.State = "missing"
	}
	if !config.Enabled {
		status.State = "disabled"
	}
	return status
}
