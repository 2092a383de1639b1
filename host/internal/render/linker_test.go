//go:build cgo

package render

import (
	"strings"
	"testing"
)

// A driver finds what it built in an earlier run by the text.
func TestAVariantHasOneText(t *testing.T) {
	if got := (withBevel | withShadows | withTexture).defines(); got != "#define SHADOWS 1\n#define TEXTURE 1\n#define BEVEL 1\n" {
		t.Errorf("the defines are %q", got)
	}
	if text := engineSources(modelProgram); strings.Contains(text.vertex+text.fragment, "#include") || !strings.Contains(text.fragment, "uniform Frame") {
		t.Errorf("the sources are %+v", text)
	}
}
