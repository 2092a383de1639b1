package material

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"text/scanner"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

var uniformTypes = map[string]view.UniformType{
	"int": view.UniformInteger, "bool": view.UniformInteger, "float": view.UniformFloat,
	"vec2": view.UniformVec2, "vec3": view.UniformVec3, "vec4": view.UniformVec4, "sampler2D": view.UniformTexture,
}

// entryPoints holds, for each kind of shader, the functions by which the engine calls it.
var entryPoints = [...][]string{
	view.MaterialShader: {"surface", "displace"},
	view.SkyShader:      {"sky"},
	view.ScreenShader:   {"screen"},
	view.UIShader:       {"shade"},
}

// IsShader reports whether a path ends as a shader's does.
func IsShader(name string) bool {
	return strings.EqualFold(path.Ext(name), ".glsl")
}

// CheckKind refuses a shader that is for something else.
func CheckKind(shader *view.Shader, wanted view.ShaderKind) error {
	if shader.Kind == wanted {
		return nil
	}
	return fmt.Errorf("%s is a %s shader; a %s shader defines `%s`", shader.Path, shader.Kind, wanted, strings.Join(entryPoints[wanted], "` or `"))
}

// token is a word or a sign of GLSL.
type token struct {
	text         string
	offset, line int
	word         bool
}

// LoadShader finds a shader's kind and its uniforms. Only a driver can tell whether the rest is sound.
func LoadShader(files *project.Project, name string) (*view.Shader, error) {
	text, err := files.ReadText(name, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("shader: %w", err)
	}
	source := outline{shader: &view.Shader{Path: name}, globals: map[string]bool{}}
	tokens := split(string(text))
	if err := source.read(tokens); err != nil {
		return nil, err
	}
	// A helper may have the name of another kind's entry point, but comes before the function that calls it.
	found := false
	for _, function := range source.functions {
		for kind, names := range entryPoints {
			if slices.Contains(names, function) {
				source.shader.Kind, found = view.ShaderKind(kind), true
			}
		}
	}
	if !found {
		return nil, source.refuse(1, "it defines none of the functions `surface`, `displace`, `sky`, `screen` and `shade`")
	}
	shader := source.shader
	if shader.Kind == view.UIShader && source.textures > 0 {
		return nil, source.refuse(source.textureLine, "a UI shader takes no textures; its `color` includes the widget's image")
	}
	shader.Colors = shader.Kind == view.MaterialShader && slices.Contains(source.functions, "surface")
	shader.Displaces = shader.Kind == view.MaterialShader && slices.Contains(source.functions, "displace")
	shader.Source = source.rewrite(string(text), tokens)
	return shader, nil
}

func split(text string) (tokens []token) {
	var lexer scanner.Scanner
	lexer.Init(strings.NewReader(text))
	lexer.Mode = scanner.ScanIdents | scanner.ScanFloats | scanner.ScanComments | scanner.SkipComments
	lexer.Error = func(*scanner.Scanner, string) {} // The driver says it better.
	for kind := lexer.Scan(); kind != scanner.EOF; kind = lexer.Scan() {
		tokens = append(tokens, token{lexer.TokenText(), lexer.Offset, lexer.Line, kind == scanner.Ident})
	}
	return tokens
}

// outline is what a shader declares outside its functions.
type outline struct {
	shader    *view.Shader
	globals   map[string]bool
	functions []string
	// textureLine is that of the last texture.
	textures, textureLine int
}

func (o *outline) refuse(line int, format string, arguments ...any) error {
	return &project.Refusal{File: o.shader.Path, Line: line, Message: fmt.Sprintf(format, arguments...)}
}

func (o *outline) read(tokens []token) error {
	depth, directive := 0, 0
	// uniformType is set inside a declaration of uniforms.
	uniformType := ""
	for index := range len(tokens) - 1 {
		this, next := tokens[index], tokens[index+1]
		switch {
		case this.text == "#" && (next.text == "version" || next.text == "include"):
			return o.refuse(this.line, "`#%s` is not accepted: a shader is one file, which the engine compiles as GLSL 3.30", next.text)
		case this.text == "#" || this.line == directive:
			directive = this.line
		case this.text == "(" || this.text == "{" || this.text == "[":
			depth++
		case this.text == ")" || this.text == "}" || this.text == "]":
			depth--
		case depth > 0:
		case this.text == ";":
			uniformType = ""
		case uniformType == "" && this.text == "uniform" || uniformType != "" && slices.Contains([]string{"lowp", "mediump", "highp"}, this.text):
			uniformType = next.text
		case index > 0 && this.word && (tokens[index-1].word || tokens[index-1].text == ",") && strings.Contains("(=;,[", next.text):
			if err := o.declare(this, next.text, uniformType); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *outline) declare(name token, follower, uniformType string) error {
	known := o.globals[name.text]
	o.globals[name.text] = true
	if uniformType == "" || known {
		if follower == "(" {
			o.functions = append(o.functions, name.text)
		}
		return nil
	}
	kind, accepted := uniformTypes[uniformType]
	switch {
	case name.text == "time" || name.text == "cameraPosition" || name.text == "screenSize":
		return o.refuse(name.line, "the engine declares `%s`; take this declaration out", name.text)
	case !accepted || follower == "[":
		return o.refuse(name.line, "the uniform `%s` must be one float, int, bool, vec2, vec3, vec4 or sampler2D", name.text)
	case kind == view.UniformTexture:
		o.textureLine = name.line
		if o.textures++; o.textures > view.MaxShaderTextures {
			return o.refuse(name.line, "`%s` is past the limit of %d textures in a shader", name.text, view.MaxShaderTextures)
		}
	}
	o.shader.Uniforms = append(o.shader.Uniforms, view.Uniform{Name: name.text, Symbol: view.SymbolPrefix + name.text, Type: kind})
	return nil
}

// rewrite gives each global name its prefix, and drops comments. Every token stays on its line.
func (o *outline) rewrite(text string, tokens []token) string {
	var source strings.Builder
	end, member, structure := 0, false, false
	for _, this := range tokens {
		if gap := text[end:this.offset]; strings.Contains(gap, "\n") {
			source.WriteString(strings.Repeat("\n", strings.Count(gap, "\n")))
		} else if gap != "" {
			source.WriteByte(' ')
		}
		structure = this.text == "struct" || structure && this.text != "}"
		if o.globals[this.text] && !member && !structure {
			source.WriteString(view.SymbolPrefix)
		}
		source.WriteString(this.text)
		end, member = this.offset+len(this.text), this.text == "."
	}
	return source.String()
}
