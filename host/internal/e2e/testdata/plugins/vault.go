package main

import (
	"errors"
	"os"
	"strconv"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// vault keeps a sum in its checkpoints, and goes wrong on request.
type vault struct {
	base
	// version is that of its records. From 2 it has one more function, and a frail one dies in every tick.
	version int
	frail   bool
	sum     int
	cursed  bool
	hoard   [][]byte
}

func (v *vault) Declare() decl.Manifest {
	sum := []decl.Field{{Name: "sum", Type: decl.Integer()}}
	how := []decl.Field{{Name: "how", Type: decl.Enum("panic", "hang", "hog", "curse", "replay")}}
	manifest := decl.Manifest{Name: "vault", Version: strconv.Itoa(v.version), Functions: []decl.Function{
		{Name: "vault.add", Params: sum, Results: sum},
		{Name: "vault.sum", Results: sum, ReadOnly: true},
		{Name: "vault.fail", Params: how},
		{Name: "vault.failQuery", Params: how, ReadOnly: true},
	}}
	if v.version > 1 {
		manifest.Functions = append(manifest.Functions, decl.Function{Name: "vault.version", Results: sum, ReadOnly: true})
	}
	return manifest
}

func (v *vault) Answer(call *sdk.Call) ([]value.Value, error) {
	switch call.Function {
	case "vault.add":
		v.sum += call.Arguments.Get("sum").Int()
	case "vault.version":
		return []value.Value{value.Number(float64(v.version))}, nil
	case "vault.fail", "vault.failQuery":
		v.fail(call.Arguments.Get("how").Text())
		return nil, nil
	}
	return []value.Value{value.Number(float64(v.sum))}, nil
}

func (v *vault) fail(how string) {
	switch how {
	case "panic":
		panic("a planted fault")
	case "hang":
		time.Sleep(time.Hour)
	case "hog":
		for range 1024 {
			v.hoard = append(v.hoard, make([]byte, 1<<20))
		}
	case "curse":
		v.cursed = true
	case "replay":
		if os.Mkdir("called", 0o700) != nil {
			panic("a fault on replay")
		}
	}
}

func (v *vault) Forces(*sdk.ForcesStep) {
	if v.cursed || v.frail {
		panic("a curse")
	}
}

func (v *vault) CheckpointFormat() sdk.Format {
	return sdk.Format{Name: "vault", Version: v.version}
}

func (v *vault) Checkpoint(changes *sdk.Changes) {
	changes.Put("sum", strconv.AppendInt(nil, int64(v.sum), 10))
	changes.Put("cursed", strconv.AppendBool(nil, v.cursed))
}

func (v *vault) Restore(records []sdk.Record) error {
	var cursedErr, sumErr error
	v.cursed, cursedErr = strconv.ParseBool(string(records[0].Data))
	v.sum, sumErr = strconv.Atoi(string(records[1].Data))
	return errors.Join(cursedErr, sumErr)
}
