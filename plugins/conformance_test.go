package plugins_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/conformance"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// hollow declares all that a real plugin does, and does none of it.
type hollow struct {
	manifest decl.Manifest
}

func (h hollow) Declare() decl.Manifest                  { return h.manifest }
func (h hollow) Start(*sdk.Engine) error                 { return nil }
func (h hollow) Answer(*sdk.Call) ([]value.Value, error) { return nil, nil }
func (h hollow) Fields(*sdk.FieldsStep)                  {}

func TestEachPluginKeepsItsContractAndAHollowOneBreaksEveryClause(t *testing.T) {
	for _, name := range []string{"physics", "terrain", "water", "scatter", "space"} {
		t.Run(name, func(t *testing.T) {
			program := build(t, "bulkhead-"+name)
			conformance.Run(sdktest.Slot{Name: name, Program: program}, func(result conformance.Result) bool {
				if result.Verdict != conformance.Passed {
					t.Errorf("%s %s: %s", result.Check, result.Verdict, result.Detail)
				}
				return true
			})
			manifest, err := sdktest.Describe(program)
			if err != nil {
				t.Fatal(err)
			}
			clauses := 0
			conformance.Run(sdktest.Slot{Program: sdktest.InProcess(func() sdk.Plugin { return hollow{*manifest} })}, func(result conformance.Result) bool {
				if strings.HasPrefix(result.Check, name+"/") {
					if clauses++; result.Verdict != conformance.Failed {
						t.Errorf("a hollow plugin has %s %s", result.Verdict, result.Check)
					}
				}
				return true
			})
			if clauses == 0 {
				t.Error("the slot has no contract")
			}
		})
	}
}

func build(t *testing.T, name string) sdktest.Program {
	t.Helper()
	binary := filepath.Join(t.TempDir(), name)
	command := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "./"+name)
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return sdktest.Binary(binary)
}
