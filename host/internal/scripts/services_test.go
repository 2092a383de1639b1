package scripts

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestAFaultInAHostFunctionFailsOnlyTheCall(t *testing.T) {
	y := newYard(t, project.ScriptGroup{Name: "main"})
	faulty := service.Function{
		Function: decl.Function{Name: "audio.play"},
		Run:      func(*service.Call) ([]value.Value, error) { panic("no voice") },
	}
	_, err := y.carryOut(&faulty, &service.Call{})
	if err == nil || !strings.Contains(err.Error(), "`audio.play`: no voice") {
		t.Errorf("got %v", err)
	}
}
