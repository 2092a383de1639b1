// Package autosave keeps an editor's unsaved work outside its project, and finds what crashed editors have left.
//
// Each editor has one file, and holds a lock beside it for as long as it lives. So work
// whose lock is free has lost its editor, and two editors of one project leave each other alone.
package autosave

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

const (
	// format is the version of a file, which is a header and then the Work, both in JSON.
	format     = 1
	extension  = ".autosave"
	lockSuffix = ".lock"
)

type header struct {
	Format int    `json:"format"`
	Scene  string `json:"scene"`
}

// Work is all that saving would write.
type Work struct {
	// Text is the scene's file, and Files are the others that it needs, by their paths in the project.
	Text  string            `json:"text"`
	Files map[string][]byte `json:"files,omitempty"`
	// Base identifies the version of the scene's file that the work began from.
	Base string `json:"base,omitempty"`
	// Bases does the same for those of the Files that it names.
	Bases map[string]string `json:"bases,omitempty"`
}

// Offer is unsaved work that an editor left when it crashed.
type Offer struct {
	// Scene is the path that the work belongs to, or "" if it had never been saved.
	Scene string
	Time  time.Time
	file  string
}

// Keeper is one editor's autosave. It touches the disk only once there is work to keep.
type Keeper struct {
	file string
	lock *os.File
}

// NewKeeper returns a keeper with a file of its own in a folder.
func NewKeeper(folder string) *Keeper {
	return &Keeper{file: filepath.Join(folder, rand.Text()+extension)}
}

// Keep replaces what is kept. After an error the earlier work is still there.
func (k *Keeper) Keep(scene string, work Work) error {
	err := os.MkdirAll(filepath.Dir(k.file), 0o700)
	if err == nil && k.lock == nil {
		k.lock, err = lock(k.file + lockSuffix)
	}
	if err == nil {
		err = write(k.file, scene, work)
	}
	if err != nil {
		return fmt.Errorf("cannot autosave: %w", err)
	}
	return nil
}

func write(file, scene string, work Work) error {
	first, headerErr := json.Marshal(header{format, scene})
	second, workErr := json.Marshal(work)
	if err := errors.Join(headerErr, workErr); err != nil {
		return err
	}
	return renameio.WriteFile(file, slices.Concat(first, []byte("\n"), second), 0o600)
}

// Drop deletes what is kept.
func (k *Keeper) Drop() error {
	return remove(k.file)
}

// Close makes what is kept an offer to the next editor.
func (k *Keeper) Close() {
	if k.lock != nil {
		_ = errors.Join(os.Remove(k.lock.Name()), k.lock.Close()) // A lock that stays behind is free all the same.
		k.lock = nil
	}
}

// Offers lists the work in a folder that has no editor, newest first.
func Offers(folder string) []Offer {
	entries, _ := os.ReadDir(folder) // With no folder there is no work.
	var offers []Offer
	for _, entry := range entries {
		offer := Offer{file: filepath.Join(folder, entry.Name())}
		info, err := entry.Info()
		if err != nil || !strings.HasSuffix(offer.file, extension) || !abandoned(offer.file) {
			continue
		}
		// One that cannot be read is offered too, and opening it says why.
		head, _ := offer.read(nil)
		offer.Scene, offer.Time = head.Scene, info.ModTime()
		offers = append(offers, offer)
	}
	slices.SortFunc(offers, func(a, b Offer) int { return b.Time.Compare(a.Time) })
	return offers
}

func abandoned(file string) bool {
	held, err := lock(file + lockSuffix)
	return err == nil && held.Close() == nil
}

// Open returns the work.
func (o Offer) Open() (work Work, err error) {
	if _, err = o.read(&work); err != nil {
		err = fmt.Errorf("cannot read the autosave %s: %w", o.file, err)
	}
	return work, err
}

// read stops after the header if work is nil.
func (o Offer) read(work *Work) (head header, err error) {
	file, err := os.Open(o.file)
	if err != nil {
		return head, err
	}
	defer func() { _ = file.Close() }()
	decoder := json.NewDecoder(file)
	if err := decoder.Decode(&head); err != nil || work == nil {
		return head, err
	}
	if head.Format > format {
		return head, fmt.Errorf("it has format %d, which is newer than this build's %d", head.Format, format)
	}
	return head, decoder.Decode(work)
}

// Replace changes what is offered, and keeps its time.
func (o Offer) Replace(scene string, work Work) error {
	if err := write(o.file, scene, work); err != nil {
		return err
	}
	return os.Chtimes(o.file, time.Time{}, o.Time)
}

// Delete removes the work for good.
func (o Offer) Delete() error {
	if o.file == "" {
		return nil
	}
	return errors.Join(remove(o.file), remove(o.file+lockSuffix))
}

func remove(file string) error {
	if err := os.Remove(file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
