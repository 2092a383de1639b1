package bind

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/convert"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// InstallLibrary binds only what needs no game: vec3, and the additions to math and table.
func InstallLibrary(values *convert.Converter) error {
	b := &Bindings{Engine: Engine{Converter: values, Config: &protocol.Config{}}, unbound: index(api.Areas())}
	b.bindVectors()
	b.bindMathHelpers()
	b.bindTableHelpers()
	return errors.Join(b.problems...)
}
