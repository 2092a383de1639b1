package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxShaderParams bounds what one node can hold.
const maxShaderParams = 64

func (w *worldBindings) bindShaderParams() {
	w.writer(w.setShaderParam, "setShaderParam")
	w.reader(w.getShaderParam, "getShaderParam")
}

// shaderParams returns the `params` of the node's component that has a shader.
func (w *worldBindings) shaderParams(call call, node value.Node) componentField {
	record := w.World.Record(node)
	for _, component := range [...]string{"ScreenShader", "Sky", "Widget", "Mesh"} {
		if _, has := record.Component(component); has {
			if field, declared := w.lookUpField(component, "params"); declared {
				return field
			}
		}
	}
	vm.Raise(call.thread, "%s: the node %q has no Mesh, Widget, Sky or ScreenShader", call.name, record.Name)
	return componentField{}
}

func (w *worldBindings) setShaderParam(call call, node value.Node) int {
	name, field := call.text(0), w.shaderParams(call, node)
	var given value.Value
	if call.argument(1) != lua.LNil {
		data := decl.Data()
		var err error
		given, err = decl.OneOf(decl.Bool(), decl.Number(), decl.String(), decl.Vector(), decl.ListOf(decl.Number())).
			Check(name, w.FromLua(call.thread, call.name, name, &data, call.argument(1)))
		call.check(err)
	}
	params := field.read(node)
	if params.Kind() != value.KindTable {
		params = value.Table()
	}
	if params = params.With(name, given); params.Len() > maxShaderParams {
		vm.Raise(call.thread, "%s: `%s` is past the limit of %d parameters on a node", call.name, name, maxShaderParams)
	}
	field.write(call.thread, node, params)
	return 0
}

func (w *worldBindings) getShaderParam(call call, node value.Node) int {
	return call.result(w.ToLua(w.shaderParams(call, node).read(node).Get(call.text(0))))
}
