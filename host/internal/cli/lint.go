package cli

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax/lint"
)

// sourceCommands read Lua without running it.
type sourceCommands struct {
	Lint lintCommand `cmd:"" help:"List the mistakes in a project's scripts that Lua cannot report."`
	Fmt  fmtCommand  `cmd:"" help:"Indent Lua files and tidy their whitespace."`
}

type lintCommand struct {
	Project string `arg:"" default:"." help:"A folder that holds project.toml, or a TOML file."`
	Vec3    bool   `name:"vec3" help:"List what has to change for script_vec3 = \"fast\", in place of the usual warnings."`
	JSON    bool   `name:"json" help:"Print one JSON document."`
}

type lintReport struct {
	OK       bool           `json:"ok"`
	Files    int            `json:"files"`
	Findings []lint.Finding `json:"findings"`
}

// Run checks every script of the project. It starts no plugin and runs no Lua.
func (l *lintCommand) Run(c *console) error {
	return withProject(l.Project, func(files *project.Project) error { return l.lint(c, files) })
}

func (l *lintCommand) lint(c *console, files *project.Project) error {
	linter := lint.New(lint.Options{Vec3: l.Vec3, ObjectStyle: files.Config.ScriptStyle == project.StyleObject})
	report := lintReport{Findings: []lint.Finding{}}
	for path, err := range files.Walk(".") {
		if err := cmp.Or(err, c.ctx.Err()); err != nil {
			return err
		}
		if isLua(path) {
			report.Files++
			report.Findings = append(report.Findings, lintFile(linter, files, path)...)
		}
	}
	report.OK = len(report.Findings) == 0
	if l.JSON {
		return cmp.Or(printJSON(c, report), failedUnless(report.OK))
	}
	for _, finding := range report.Findings {
		c.printf("%s\n", logbook.Printable(finding.String()))
	}
	c.printf("%s in %s.\n", plural(len(report.Findings), "finding"), plural(report.Files, "script"))
	return failedUnless(report.OK)
}

func lintFile(linter *lint.Linter, files *project.Project, path string) []lint.Finding {
	text, err := files.ReadScript(path)
	if err != nil {
		return []lint.Finding{{File: path, Line: 1, Column: 1, Rule: lint.Syntax, Message: err.Error()}}
	}
	return linter.Source(path, string(text))
}

func isLua(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".lua")
}
