package saves

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
)

const (
	worldExtension = ".world"
	// maxWorlds and maxWorldBytes bound all the worlds of one group.
	maxWorlds     = 100
	maxWorldBytes = 2 << 30
	// maxWorldRequests is how many saves one frame may ask for.
	maxWorldRequests = 8
)

// Worlds is the saved worlds of one game. Scripts ask for saves and loads, which are
// carried out when the frame has ended. It belongs to the frame's goroutine.
type Worlds struct {
	files  *project.Project
	report func(error)
	// saving holds the files that this frame is to be saved to.
	saving []string
	// loading is the file to load, and loaded its contents: nil if this frame is being saved to it.
	loading string
	loaded  *snapshot.Snapshot
	// writer has at most one goroutine, so that a script which saves in every frame cannot pile snapshots up.
	writer sync.WaitGroup
}

// Worlds returns the game's saved worlds.
func (s *Store) Worlds() *Worlds {
	return &s.worlds
}

func worldFile(group, name string) (string, error) {
	file, err := fileOf(group, name)
	return strings.TrimSuffix(file, extension) + worldExtension, err
}

// CarryOut does what scripts have asked for: the saves, and then the load.
func (w *Worlds) CarryOut(take func() *snapshot.Snapshot, restore func(*snapshot.Snapshot) error) {
	if files := w.saving; len(files) > 0 {
		taken := take()
		if slices.Contains(files, w.loading) {
			w.loaded = taken
		}
		w.saving = nil
		w.writer.Wait()
		w.writer.Go(func() { w.write(files, taken) })
	}
	if file, loaded := w.loading, w.loaded; file != "" {
		w.loading, w.loaded = "", nil
		if err := restore(loaded); err != nil {
			w.report(fmt.Errorf("the world %q was not loaded, and the game goes on as it was: %w", file, err))
		}
	}
}

func (w *Worlds) write(files []string, taken *snapshot.Snapshot) {
	data, encodeErr := taken.Encode()
	for _, file := range files {
		err := encodeErr
		if err == nil {
			err = w.checkRoom(file, len(data))
		}
		if err == nil {
			err = w.files.Replace(file, data)
		}
		if err != nil {
			w.report(fmt.Errorf("the world was not saved to %q, and any earlier save is as it was: %w", file, err))
		}
	}
}

// checkRoom refuses a file that would take its group past a limit.
func (w *Worlds) checkRoom(file string, size int) error {
	count, total := 1, int64(size)
	for _, other := range w.list(path.Dir(file)) {
		if info, err := other.Info(); err == nil && other.Name() != path.Base(file) {
			count, total = count+1, total+info.Size()
		}
	}
	if count > maxWorlds || total > maxWorldBytes {
		return fmt.Errorf("a script group may keep %d worlds of %d MB in all", maxWorlds, maxWorldBytes>>20)
	}
	return nil
}

func (w *Worlds) list(folder string) []fs.DirEntry {
	entries, _ := fs.ReadDir(w.files.Tree(), folder) // A folder that cannot be listed is reported when it is written to.
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name, isWorld := strings.CutSuffix(entry.Name(), worldExtension)
		return !isWorld || !slotName.MatchString(name)
	})
}

func (w *Worlds) askSave(file string) error {
	if slices.Contains(w.saving, file) {
		return nil
	}
	if len(w.saving) == maxWorldRequests {
		return fmt.Errorf("a frame can be saved under at most %d names", maxWorldRequests)
	}
	w.saving = append(w.saving, file)
	return nil
}

// askLoad reads the file at once, so that the script hears if it is missing or damaged.
func (w *Worlds) askLoad(file string) error {
	var loaded *snapshot.Snapshot
	if !slices.Contains(w.saving, file) {
		w.writer.Wait()
		data, err := w.files.ReadFile(file, snapshot.MaxBytes)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("no world has been saved as %q", file)
		}
		if err == nil {
			loaded, err = snapshot.Decode(data)
		}
		if err != nil {
			return fmt.Errorf("the world %q cannot be loaded: %w", file, err)
		}
	}
	w.loading, w.loaded = file, loaded
	return nil
}

// names returns a group's worlds in order.
func (w *Worlds) names(group string) (names []string) {
	w.writer.Wait()
	for _, entry := range w.list(path.Join(Folder, group)) {
		names = append(names, strings.TrimSuffix(entry.Name(), worldExtension))
	}
	slices.Sort(names)
	return names
}

// remove deletes a world, and reports whether there was one.
func (w *Worlds) remove(file string) (bool, error) {
	w.writer.Wait()
	return w.files.Exists(file), w.files.Remove(file)
}
