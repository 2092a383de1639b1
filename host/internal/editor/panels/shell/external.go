package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/launch"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

func (s *shell) OpenFile(file string, line int) {
	if strings.HasSuffix(file, scene.Extension) {
		s.Later(func() { s.openScene(file) })
		return
	}
	found, err := s.editor.Project.Find(file)
	if s.Report(err) {
		return
	}
	for _, each := range s.panels {
		if opener, opens := each.Panel.(panel.Opener); opens && opener.Open(found, line) {
			return
		}
	}
	command, err := launch.Command(os.Getenv(launch.Variable), filepath.Join(s.editor.Project.Dir, found), line)
	if s.Report(err) {
		return
	}
	go func() {
		if err := command.Run(); err != nil {
			s.Later(func() {
				s.Report(fmt.Errorf("cannot open %s: %w. Set %s to a command such as \"code --goto {file}:{line}\"", found, err, launch.Variable))
			})
		}
	}()
}
