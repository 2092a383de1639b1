//go:build bullet

package main

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/conformance"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

func TestItKeepsTheSlotsContractButForFrames(t *testing.T) {
	conformance.Run(sdktest.Slot{Program: sdktest.InProcess(newPlugin)}, func(result conformance.Result) bool {
		if result.Verdict != conformance.Passed && (result.Check != "physics/frames" || result.Verdict != conformance.Skipped) {
			t.Errorf("%s %s: %s", result.Check, result.Verdict, result.Detail)
		}
		return true
	})
}
