package library

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/image/font/sfnt"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
)

// check loads a file as the game would. A scene need only be JSON, since what it names may be imported after it.
func (d *database) check(name string) (err error) {
	switch kind := KindOf(name); kind {
	case Model:
		_, err = model.Load(d.files, name)
	case Texture:
		err = d.checkImage(name)
	case Material:
		if strings.HasPrefix(name, kind.Home()+"/") {
			_, err = material.Load(d.files, name)
		}
	case Shader:
		_, err = material.LoadShader(d.files, name)
	case Script:
		err = scripts.Check(d.files, name)
	case Scene, Prefab:
		var text []byte
		if text, err = d.files.ReadText(name, scene.MaxBytes); err == nil && !jsontext.Value(text).IsValid() {
			err = fmt.Errorf("%q is not valid JSON", name)
		}
	case Sound:
		err = d.probe(name, func(file io.ReaderAt, size int64) error {
			_, err := clip.Probe(file, size)
			return err
		})
	case Font:
		err = d.probe(name, func(file io.ReaderAt, _ int64) error {
			_, err := sfnt.ParseReaderAt(file)
			return err
		})
	}
	return err
}

func (d *database) checkImage(name string) (err error) {
	images := model.NewLibrary(d.files, func(fault error) { err = errors.Join(err, fault) })
	defer images.Close()
	images.RequestImage(name)
	images.Settle(true)
	return err
}

func (d *database) probe(name string, read func(file io.ReaderAt, size int64) error) error {
	file, err := d.files.OpenFile(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err == nil {
		err = read(file, info.Size())
	}
	if err != nil {
		return fmt.Errorf("%q: %w", name, err)
	}
	return nil
}
