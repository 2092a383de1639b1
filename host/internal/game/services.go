package game

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/animation"
	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/assets"
	"github.com/bulkhead-engine/bulkhead/host/internal/audio"
	"github.com/bulkhead-engine/bulkhead/host/internal/gui"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/particles"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/saves"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
)

// services are the parts of the host that scripts call.
type services struct {
	audio    *audio.System
	app      *app.App
	controls *app.Controls
	assets   *assets.Library
	saves    *saves.Store
	gui      *gui.System
	perf     *perf.Profiler

	animation *animation.System
	particles *particles.System
}

func openServices(files, saveHome *project.Project, book *logbook.Book) services {
	return services{app: &app.App{Window: files.Config.Window}, assets: assets.Open(files), saves: openSaves(saveHome, book)}
}

func openSaves(files *project.Project, book *logbook.Book) *saves.Store {
	return saves.Open(files, func(err error) { book.Logf(zerolog.ErrorLevel, "%v", err) })
}

func (s services) tables() []scripts.Service {
	return []scripts.Service{{Table: s.assets.Table()}, {Table: s.saves.Table()}, {Table: s.audio.Table()}, {Table: s.app.Table()}, {Table: s.controls.Table()}, {Table: s.gui.Table()},
		{Table: s.animation.Table()}, {Table: s.particles.Table()}, {Table: s.perf.Table()}}
}

// close writes the saves. It may be called again.
func (s services) close() {
	s.saves.Close()
	s.audio.Close()
	s.assets.Close()
}
