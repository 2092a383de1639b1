package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/repl"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// execute runs a script of the editor's Lua with no window, and prints the records of its actions.
func (e *editCommand) execute(c *console) error {
	source, err := readEditorScript(e.Exec)
	if err != nil {
		return fmt.Errorf("--exec: %w", err)
	}
	options := game.Options{Seed: fixedSeed}
	options.Plugins.EverySlot = true
	return e.start(c, options, func(edited *game.Game) error {
		scene, err := document.Open(edited, edited.Files(), c.book, document.Options{Scene: e.Scene})
		if err != nil {
			return err
		}
		report := newRecordReport(c)
		scene.Records().OnPublish = report.add
		session := repl.Options{Document: scene, Book: c.book, Show: report.log, Seed: *cmp.Or(e.Seed, &options.Seed)}
		if e.ScriptBudgetMs != nil {
			session.Budget = time.Duration(*e.ScriptBudgetMs * float64(time.Millisecond))
		}
		repl.RunScript(c.ctx, session, e.Exec, source)
		scene.Close()
		return report.finish(scene.Dirty())
	})
}

func readEditorScript(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	source, err := io.ReadAll(io.LimitReader(file, syntax.MaxSourceBytes+1))
	if len(source) > syntax.MaxSourceBytes {
		return "", fmt.Errorf("%s is longer than the limit of %d MB", path, syntax.MaxSourceBytes>>20)
	}
	return string(source), err
}

// recordReport writes one JSON document as the records come, so that no number of them fills memory.
type recordReport struct {
	book *logbook.Book
	// out keeps its first error for Flush to return.
	out     *bufio.Writer
	records int
}

func newRecordReport(c *console) *recordReport {
	report := &recordReport{book: c.book, out: bufio.NewWriter(c.stdout)}
	_, _ = report.out.WriteString(`{"records":[`)
	return report
}

func (r *recordReport) add(published *action.Record) {
	record := *published
	if record.Entities == nil {
		record.Entities = []action.Row{}
	}
	if err := record.Err(); err != nil {
		r.book.Logf(zerolog.WarnLevel, "%s: %s: %v", record.Name, record.Reason, err)
	}
	text, err := json.Marshal(&record)
	if err != nil {
		r.book.Logf(zerolog.ErrorLevel, "the record of %s cannot be written: %v", record.Name, err)
		return
	}
	if r.records++; r.records > 1 {
		_ = r.out.WriteByte(',')
	}
	_, _ = fmt.Fprintf(r.out, "\n%s", text)
}

func (r *recordReport) log(line repl.Line) {
	entry := logbook.Entry{Level: zerolog.InfoLevel, Message: line.Text, Script: line.Chunk, Line: line.Number, Trace: line.Trace}
	if line.Kind == repl.Failure {
		entry.Level = zerolog.ErrorLevel
	}
	r.book.Add(entry)
}

func (r *recordReport) finish(dirty bool) error {
	if dirty {
		r.book.Logf(zerolog.WarnLevel, "the scene's changes were not saved; editor.save() saves them")
	}
	logged := r.book.Summary()
	_, _ = fmt.Fprintf(r.out, "\n"+`],"ok":%t,"unsaved":%t,"errors":%d,"warnings":%d}`+"\n", logged.Errors == 0, dirty, logged.Errors, logged.Warnings)
	return cmp.Or(r.out.Flush(), failedUnless(logged.Errors == 0))
}
