package componentgen

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

const (
	mostSourceBytes = 16 << 20
	// sdkCopy is where `bulkhead plugin new` puts the SDK.
	sdkCopy = "third_party/bulkhead/sdk"
)

// Plugin is what a folder holds, at the time that it was inspected.
type Plugin struct {
	// IsNew says that the folder is missing or empty, so that writing makes a plugin there.
	IsNew bool
	// Generated are the forms of the components that were written there before.
	Generated []Spec

	// receiver is the type that has Declare.
	receiver string
	// cannotResolve says that the plugin has a copy of the SDK from before World.Resolve.
	cannotResolve bool
	// files tells, by name, why each cannot be replaced. That is nil if it can.
	files map[string]error
	// declared and components hold the file of each top-level name, and of each component that was written by hand.
	declared, components map[string]string
}

// Inspect reads a folder's Go files. It builds and runs nothing.
func Inspect(dir string) (*Plugin, error) {
	found := &Plugin{files: map[string]error{}, declared: map[string]string{}, components: map[string]string{}}
	entries, err := os.ReadDir(dir)
	if found.IsNew = errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0; found.IsNew {
		return found, nil
	}
	if err != nil {
		return nil, err
	}
	folder, err := project.OpenFolder(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".go" && !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "_") {
			source, err := folder.ReadFile(name, mostSourceBytes)
			if err == nil {
				err = found.read(name, string(source))
			}
			if err != nil {
				return nil, err
			}
		}
	}
	if found.receiver == "" {
		return nil, fmt.Errorf("%s holds no plugin, since no type of a package main there has a Declare method; name a plugin's folder, or a new one", filepath.Base(dir))
	}
	if folder.Exists(sdkCopy+"/serve.go") && !folder.Exists(sdkCopy+"/system.go") {
		return nil, tooOldFor("generated components")
	}
	found.cannotResolve = folder.Exists(sdkCopy+"/serve.go") && !folder.Exists(sdkCopy+"/directory.go")
	return found, nil
}

func tooOldFor(what string) error {
	return fmt.Errorf("the plugin's copy of the SDK, in %s, is too old for %s; its README says how to update it", sdkCopy, what)
}

func (p *Plugin) read(name, source string) error {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		return fmt.Errorf("the plugin's code does not parse: %w", err)
	}
	stamped, intact := unseal(source)
	switch {
	case stamped.Format > sealFormat:
		return fmt.Errorf("%s is from a newer version of Bulkhead: it has format %d, and this one reads up to %d", name, stamped.Format, sealFormat)
	case stamped.Format == 0:
		p.files[name] = fmt.Errorf("%s was written by hand, so it is not replaced; rename it or the component", name)
	case !intact:
		p.files[name] = fmt.Errorf("%s has been edited by hand, so it is not replaced; move your changes to another file and delete it", name)
	}
	if form := stamped.Spec; form != nil && componentName.MatchString(form.Name) && form.fileName("gen") == name {
		p.Generated = append(p.Generated, *form)
	}
	if file.Name.Name != "main" {
		return nil
	}
	for _, declaration := range file.Decls {
		p.note(name, declaration)
	}
	if stamped.Format == 0 && !strings.HasSuffix(name, "_test.go") {
		p.noteComponents(name, file)
	}
	return nil
}

func (p *Plugin) note(file string, declaration ast.Decl) {
	switch declaration := declaration.(type) {
	case *ast.FuncDecl:
		name := declaration.Name.Name
		if declaration.Recv.NumFields() > 0 {
			receiver := types.ExprString(declaration.Recv.List[0].Type)
			if name == "Declare" && p.receiver == "" && !strings.HasSuffix(file, "_test.go") {
				p.receiver = receiver
			}
			name = strings.TrimPrefix(receiver, "*") + "." + name
		}
		p.declared[name] = file
	case *ast.GenDecl:
		for _, spec := range declaration.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				p.declared[spec.Name.Name] = file
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					p.declared[name.Name] = file
				}
			}
		}
	}
}

// noteComponents finds the names that are written out in a decl.Component, or in a list of them.
func (p *Plugin) noteComponents(name string, file *ast.File) {
	for node := range ast.Preorder(file) {
		literal, isLiteral := node.(*ast.CompositeLit)
		if !isLiteral || literal.Type == nil || strings.TrimPrefix(types.ExprString(literal.Type), "[]") != "decl.Component" {
			continue
		}
		pairs := slices.Clone(literal.Elts)
		for _, item := range literal.Elts {
			if inner, isLiteral := item.(*ast.CompositeLit); isLiteral {
				pairs = append(pairs, inner.Elts...)
			}
		}
		for _, item := range pairs {
			if pair, isPair := item.(*ast.KeyValueExpr); isPair && types.ExprString(pair.Key) == "Name" {
				component, _ := strconv.Unquote(types.ExprString(pair.Value)) // A name that is no literal is not known.
				p.components[component] = name
			}
		}
	}
}

// Accepts says why a valid form cannot be written into the plugin, or returns nil. Taken are the game's components.
func (p *Plugin) Accepts(spec *Spec, taken []decl.Component) error {
	own := spec.fileName("gen")
	earlier := slices.IndexFunc(p.Generated, func(form Spec) bool { return strings.EqualFold(form.Name, spec.Name) })
	systems := p.declared[strings.TrimPrefix(p.receiver, "*")+".Systems"]
	switch {
	case earlier >= 0 && p.Generated[earlier].Name != spec.Name:
		return fmt.Errorf("%s differs from the plugin's %s only in case", spec.Name, p.Generated[earlier].Name)
	case p.components[spec.Name] != "":
		return fmt.Errorf("%s declares a component named %s already", p.components[spec.Name], spec.Name)
	case earlier < 0 && slices.ContainsFunc(taken, func(known decl.Component) bool { return known.Name == spec.Name }):
		return fmt.Errorf("the game has a component named %s already", spec.Name)
	case p.cannotResolve && spec.holds(decl.KindNode):
		return tooOldFor("fields that hold nodes")
	case systems != "" && systems != listFile:
		return fmt.Errorf("%s has a Systems method of its own; copy the preview, and add its declare%s() there", systems, spec.Name)
	}
	data, read, declare, _ := spec.identifiers()
	for _, name := range []string{data, read, declare} {
		if file := p.declared[name]; file != "" && file != own {
			return fmt.Errorf("%s declares %s already; rename that or the component", file, name)
		}
	}
	if p.lacksWork(spec) && p.files[spec.fileName(string(spec.Phase))] != nil {
		return p.files[spec.fileName(string(spec.Phase))]
	}
	return cmp.Or(p.files[own], p.files[listFile])
}

// Lost returns the fields of the component as it was last written that a form would remove, or give another type.
func (p *Plugin) Lost(spec *Spec) (names []string) {
	for _, earlier := range p.Generated {
		for _, field := range earlier.Fields {
			stays := func(other Field) bool {
				return other.Name == field.Name && other.Type == field.Type && other.Item == field.Item
			}
			if earlier.Name == spec.Name && !slices.ContainsFunc(spec.Fields, stays) {
				names = append(names, field.Name)
			}
		}
	}
	return names
}

// lacksWork reports whether the component has a phase, and no function for it yet.
func (p *Plugin) lacksWork(spec *Spec) bool {
	_, _, _, work := spec.identifiers()
	return spec.Phase != None && p.declared[work] == ""
}
