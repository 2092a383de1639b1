package service

import "github.com/bulkhead-engine/bulkhead/sdk/decl"

// Required declares a parameter or a result that is always given.
func Required(name string, kind decl.Type) decl.Field {
	return decl.Field{Name: name, Type: kind}
}

// Optional declares a parameter or a result that may be nil.
func Optional(name string, kind decl.Type) decl.Field {
	return decl.Field{Name: name, Type: kind, Optional: true}
}
