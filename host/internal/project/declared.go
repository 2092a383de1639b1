package project

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// Declared is a TOML file that has passed its declaration.
type Declared struct {
	decl.Values
	source *document
}

// ParseDeclared checks the text of a TOML file against its fields, after its `format` against the newest that is read.
func ParseDeclared(name, text string, newest int, fields []decl.Field) (Declared, error) {
	source := &document{file: name, text: text}
	given, err := source.parse()
	if err != nil {
		return Declared{}, err
	}
	if err := CheckFormat(given.Get("format"), newest); err != nil {
		return Declared{}, source.refuse(keyPath{"format"}, "%v", err)
	}
	values, err := source.check(nil, fields, given)
	return Declared{values, source}, err
}

// Refuse puts a fault at the line of the value that some keys lead to.
func (d Declared) Refuse(err error, keys ...string) error {
	return d.source.refuse(keys, "%v", err)
}
