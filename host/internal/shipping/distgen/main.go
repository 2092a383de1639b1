//go:build generate

// Distgen packs a release. `make dist` runs it in the repository's root, with a folder of built programs and the folder for the tarball.
package main

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/saves"
	"github.com/bulkhead-engine/bulkhead/host/internal/shipping"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: distgen PROGRAMS OUT")
	}
	if err := release(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func release(ctx context.Context, programs, out string) error {
	said, err := exec.CommandContext(ctx, filepath.Join(programs, "bulkhead"), "version").Output()
	if err != nil {
		return err
	}
	name := fmt.Sprintf("bulkhead-%s-%s-%s", strings.Fields(string(said))[1], runtime.GOOS, runtime.GOARCH)
	scratch, err := os.MkdirTemp(out, ".packing-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	top, tarball := filepath.Join(scratch, name), filepath.Join(out, name+".tar.gz")
	if err := errors.Join(addPrograms(ctx, programs, top), addManual(top), addExamples(top)); err != nil {
		return err
	}
	if err := pack(scratch, tarball); err != nil {
		return err
	}
	fmt.Println(tarball)
	return nil
}

func addPrograms(ctx context.Context, programs, top string) error {
	notices := &shipping.Notices{Folder: filepath.Join(top, shipping.NoticesFolder)}
	entries, err := os.ReadDir(programs)
	for _, entry := range entries {
		if program := filepath.Join(programs, entry.Name()); entry.Name() == audio.Program {
			err = errors.Join(err, shipping.AddSpeaker(ctx, program, filepath.Join(top, "bin"), notices))
		} else {
			err = errors.Join(err, shipping.AddProgram(ctx, program, filepath.Join(top, "bin", entry.Name()), notices))
		}
	}
	if len(notices.Missing) > 0 {
		log.Printf("This machine has no licence notice for %s. Add them before you pass the release on.", strings.Join(notices.Missing, ", "))
	}
	return err
}

func addManual(top string) error {
	return errors.Join(
		shipping.Copy("README.md", filepath.Join(top, "README.md")),
		addFolder(top, "docs", func(path string) bool { return filepath.Ext(path) == ".go" }))
}

// addExamples keeps the name configs/, by which the manual knows them.
func addExamples(top string) error {
	return addFolder(top, "configs", func(path string) bool {
		saved, _ := filepath.Match(filepath.Join("configs", "*", saves.Folder), path)
		return saved || filepath.Base(path) == ".bulkhead" || filepath.Ext(path) == project.SidecarExtension
	})
}

func addFolder(top, folder string, leftOut func(path string) bool) error {
	return filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && entry.IsDir() && leftOut(path):
			return fs.SkipDir
		case err != nil || entry.IsDir() || leftOut(path):
			return err
		}
		return shipping.Copy(path, filepath.Join(top, path))
	})
}

func pack(folder, tarball string) error {
	file, err := renameio.NewPendingFile(tarball, renameio.WithPermissions(0o666))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	packed := gzip.NewWriter(file)
	archive := tar.NewWriter(packed)
	if err := errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close(), packed.Close()); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
