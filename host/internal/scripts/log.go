package scripts

import (
	"fmt"
	"math"
	"strings"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// lineAllowance counts a group's lines in the present second of game time. The
// script process keeps the limit itself; this one, at twice that to allow for
// where each starts its second, is for a process that has been taken over.
type lineAllowance struct {
	second float64
	used   int
}

func (a *lineAllowance) take(now float64) bool {
	if second := math.Floor(now); second != a.second {
		*a = lineAllowance{second: second}
	}
	a.used++
	return a.used <= 2*protocol.MaxLogLines
}

// spent reports whether the limit that each process keeps has been reached by a group's workers together.
func (a *lineAllowance) spent(now float64, level protocol.Level) bool {
	return math.Floor(now) == a.second && a.used >= protocol.LogLimit(level)
}

func (g *group) log(line *protocol.Log) {
	level := zerolog.ErrorLevel
	switch line.Level {
	case protocol.LevelInfo:
		level = zerolog.InfoLevel
	case protocol.LevelWarn:
		level = zerolog.WarnLevel
	}
	if level == zerolog.ErrorLevel && g.director.Supervisor.GaveUp() {
		return
	}
	if g.lines.take(g.now) {
		g.report(level, line.Origin, line.Message, line.Trace)
	}
}

// refuse logs a command that could not be carried out.
func (g *group) refuse(command *protocol.Command, message string) {
	g.log(&protocol.Log{Level: protocol.LevelError, Origin: command.Origin, Message: message})
}

func (g *group) reportDropped(lines uint64) {
	if lines > 0 {
		message := fmt.Sprintf("%d log lines were dropped; a script group may log %d a second", lines, protocol.MaxLogLines)
		g.report(zerolog.WarnLevel, protocol.Origin{}, message, "")
	}
}

func (g *group) report(level zerolog.Level, origin protocol.Origin, message, trace string) {
	entry := logbook.Entry{
		Level:   level,
		Message: cut(message, protocol.MaxLogBytes),
		Trace:   cut(trace, protocol.MaxLogBytes),
		Process: g.config.Name,
	}
	if script := g.source(origin.Script); script != nil {
		entry.Script = script.Path
		entry.Line = int(origin.Line)
	}
	g.director.Book.Add(entry)
}

func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
