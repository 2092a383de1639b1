// Package export makes the folder in which a game is given to players, and tells its launcher what to play.
package export

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/shipping"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/starter"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

const (
	gameFolder = "game"
	// librariesSuffix follows a slot's name, for the folder of its plugin's shared libraries.
	librariesSuffix = ".lib"
)

// nameWords are the parts of a game's name that a shell takes with no quotes. Fifty letters fit in any file's name.
var (
	nameWords = regexp.MustCompile(`[\pL\pN][\pL\pM\pN_]*`)
	nameStart = regexp.MustCompile(`^.{0,50}`)
)

// Order is what to export.
type Order struct {
	Files   *project.Project
	Plugins []slots.Choice
	// Host is the program that the launcher is a copy of, and Version is its version.
	Host, Version string
}

// Result is what an export has made.
type Result struct {
	// Launcher is the name of the program that plays the game.
	Launcher string
	// Warnings are what the author must see to before giving the game away.
	Warnings []string
}

// CheckFolder refuses a folder that [Write] would.
func CheckFolder(dir string) error {
	if err := starter.CheckEmpty(dir); err != nil {
		return fmt.Errorf("cannot export to %q: %w", dir, err)
	}
	return nil
}

// Write exports a game to a folder that is empty or does not exist yet. If it fails, it leaves no part of the game there.
func Write(ctx context.Context, dir string, order Order) (Result, error) {
	if err := CheckFolder(dir); err != nil {
		return Result{}, err
	}
	_, err := os.Stat(dir)
	existed := err == nil
	// The name is hidden, so that an export into the project does not come upon itself.
	made := &packing{Order: order, dir: filepath.Join(dir, ".exporting-"+rand.Text()), copied: map[string]string{}, libraries: map[string]string{}}
	if err = os.MkdirAll(made.dir, 0o777); err == nil {
		err = made.fill(ctx)
	}
	if err = cmp.Or(ctx.Err(), err); err == nil {
		err = moveUp(made.dir)
	}
	if err != nil {
		// The failure that matters has been found.
		if _ = os.RemoveAll(made.dir); !existed {
			_ = os.Remove(dir)
		}
		return Result{}, fmt.Errorf("cannot export to %q: %w", dir, err)
	}
	return made.Result, nil
}

func moveUp(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if err == nil {
			err = os.Rename(filepath.Join(dir, entry.Name()), filepath.Join(filepath.Dir(dir), entry.Name()))
		}
	}
	return cmp.Or(err, os.Remove(dir))
}

// packing is an export being made.
type packing struct {
	Order
	Result

	dir     string
	notices shipping.Notices
	// copied gives the place in the export of each plugin's program, by where it came from.
	copied map[string]string
	// libraries gives the folder of shared libraries for each such place that needs one.
	libraries map[string]string
}

func (p *packing) fill(ctx context.Context) error {
	p.Launcher = launcherName(p.Files.Config.Name)
	p.notices = shipping.Notices{
		Folder:  filepath.Join(p.dir, shipping.NoticesFolder),
		Release: filepath.Join(filepath.Dir(p.Host), "..", shipping.NoticesFolder),
	}
	listed := manifest{Format: format, Engine: p.Version, Project: filepath.Join(gameFolder, filepath.Base(p.Files.ConfigPath)), Plugins: map[string]string{}}
	if err := p.addEngine(ctx); err != nil {
		return err
	}
	for _, plugin := range p.Plugins {
		if err := p.addPlugin(ctx, plugin); err != nil {
			return fmt.Errorf("the plugin in the slot %s: %w", plugin.Config.Name, err)
		}
		listed.Plugins[plugin.Config.Name] = p.copied[plugin.Binary]
	}
	listed.Libraries = p.libraries
	if err := p.addFiles(ctx); err != nil {
		return err
	}
	if missing := p.notices.Missing; len(missing) > 0 {
		p.warn("this machine has no licence notice for %s; add them to %s/", strings.Join(missing, ", "), shipping.NoticesFolder)
	}
	return listed.write(p.dir)
}

func (p *packing) warn(format string, arguments ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, arguments...))
}

func launcherName(game string) string {
	name := nameStart.FindString(strings.Join(nameWords.FindAllString(game, -1), "-"))
	if slices.Contains([]string{"", gameFolder, supervisor.ProgramsFolder, shipping.NoticesFolder}, strings.ToLower(name)) ||
		strings.HasPrefix(name, "bulkhead") {
		return strings.TrimSuffix("play-"+name, "-")
	}
	return name
}

func (p *packing) addEngine(ctx context.Context) error {
	scriptHost, scriptHostErr := supervisor.Locate(scripts.Program)
	speaker, speakerErr := supervisor.Locate(audio.Program)
	if err := errors.Join(scriptHostErr, speakerErr); err != nil {
		return err
	}
	launcher, programs := filepath.Join(p.dir, p.Launcher), filepath.Join(p.dir, supervisor.ProgramsFolder)
	return errors.Join(
		shipping.AddProgram(ctx, p.Host, launcher, &p.notices), addStamp(launcher),
		shipping.AddProgram(ctx, scriptHost, filepath.Join(programs, scripts.Program), &p.notices),
		shipping.AddSpeaker(ctx, speaker, programs, &p.notices))
}

// addPlugin keeps a program of the project's where it is, among whatever files it reads.
func (p *packing) addPlugin(ctx context.Context, plugin slots.Choice) error {
	if p.copied[plugin.Binary] != "" {
		return nil
	}
	own := filepath.Join(supervisor.ProgramsFolder, "plugins", plugin.Config.Name)
	place := filepath.Join(supervisor.ProgramsFolder, filepath.Base(plugin.Binary))
	if slots.NamesPath(plugin.Config.Use) {
		place = filepath.Join(own, filepath.Base(plugin.Binary))
		root, rootErr := filepath.EvalSymlinks(p.Files.Dir)
		folder, folderErr := filepath.EvalSymlinks(filepath.Dir(plugin.Binary))
		inside, err := filepath.Rel(root, filepath.Join(folder, filepath.Base(plugin.Binary)))
		if errors.Join(rootErr, folderErr, err) == nil && filepath.IsLocal(inside) {
			place = filepath.Join(gameFolder, inside)
		}
	}
	p.copied[plugin.Binary] = place
	folder := own + librariesSuffix
	copied, left, err := shipping.AddLibraries(ctx, plugin.Binary, filepath.Join(p.dir, folder), &p.notices)
	if err != nil {
		return err
	}
	if len(copied) > 0 {
		p.libraries[place] = folder
	}
	if len(left) > 0 {
		p.warn("the plugin in the slot %s needs %s, which must be a machine's own and so is not copied; players must have it", plugin.Config.Name, strings.Join(left, ", "))
	}
	return shipping.AddProgram(ctx, plugin.Binary, filepath.Join(p.dir, place), &p.notices)
}
