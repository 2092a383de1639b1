package rack_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/rack"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
)

func TestANewSlotStartsOnlyWithConsent(t *testing.T) {
	plugins, _, folder := setUp(t)
	started := ""
	start := func(slot, program string) error {
		started = slot + "=" + program
		return nil
	}
	request := plugins.Consider("mine", "./own")
	if err := request.Add(rack.Answer{}, start); !errors.Is(err, slots.ErrNotAllowed) || started != "" {
		t.Fatalf("unasked, it started %q and said %v", started, err)
	}
	if err := request.Add(rack.Answer{Allow: true}, start); err != nil || started != "mine="+filepath.Join(folder, "own") {
		t.Errorf("it started %q and said %v", started, err)
	}
}
