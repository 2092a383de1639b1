package slots

import (
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// coverLacks has a manifest inherit the declarations that the game began with and that it says
// it lacks. Scripts and scenes then still load, and a call gets the plugin's own reason.
func (s *Slot) coverLacks(manifest *decl.Manifest) {
	for _, function := range s.founding.Functions {
		declared := slices.ContainsFunc(manifest.Functions, func(own decl.Function) bool { return own.Name == function.Name })
		if !declared && manifest.Lacking(function.Name) != nil {
			manifest.Functions = append(manifest.Functions, function)
		}
	}
	for _, component := range s.founding.Components {
		declared := slices.ContainsFunc(manifest.Components, func(own decl.Component) bool { return own.Name == component.Name })
		if !declared && manifest.Lacking(component.Name) != nil {
			manifest.Components = append(manifest.Components, component)
		}
	}
}

func (s *Slot) logLacks() {
	var lacks []string
	for _, lack := range s.Manifest().Lacks {
		lacks = append(lacks, lack.String())
	}
	if len(lacks) > 0 {
		s.logf(zerolog.InfoLevel, "%s, in the slot %s, lacks %s", s.Manifest().Name, s.Name(), strings.Join(lacks, "; "))
	}
}
