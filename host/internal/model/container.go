package model

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The sizes of a .glb's headers, in bytes.
const (
	fileHeader  = 12
	chunkHeader = 8
)

// parse reads the JSON. It does not use gltf.Decoder, which allocates whatever
// length a buffer claims and panics on a null in a list.
func (d *decoder) parse(data []byte) error {
	text := data
	switch {
	case bytes.HasPrefix(data, []byte("glTF")):
		var err error
		if text, d.binary, err = splitChunks(data); err != nil {
			return err
		}
	case len(data) == 0:
		return errors.New("it is empty; export it again")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New("it is a Git LFS pointer, not the model; run `git lfs pull`")
	case !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		return fmt.Errorf("it is not glTF, since it starts with %q; export it as .glb or .gltf", data[:min(len(data), 16)])
	}
	values := allowance{what: "JSON values", limit: maxValues}
	if err := values.spend(bytes.Count(text, []byte(",")) + bytes.Count(text, []byte("{")) + bytes.Count(text, []byte("["))); err != nil {
		return err
	}
	err := json.Unmarshal(plainIntegers(bytes.TrimRight(text, "\x00")), &d.document)
	version := d.document.Asset.Version
	if !strings.HasPrefix(version+".", "2.") && (err == nil || version != "") {
		return fmt.Errorf("its asset.version is %s; export it as glTF 2.0", value.String(version))
	}
	if err != nil {
		return explainJSON(text, err)
	}
	return checkExtensions(d.document.ExtensionsRequired)
}

// plainIntegers writes 3.0 and 3e0 as 3, since glTF allows an integer to be spelled so.
// Text that is not JSON is left for the parser to explain.
func plainIntegers(text []byte) []byte {
	plain, err := jsontext.AppendFormat(nil, text, jsontext.CanonicalizeRawFloats(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return text
	}
	return plain
}

func explainJSON(text []byte, err error) error {
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		line := 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n"))
		return fmt.Errorf("line %d of its JSON: %w", line, err)
	}
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		field := strings.NewReplacer("Document.", "", "Accessor.", "").Replace(mismatch.Field)
		return fmt.Errorf("`%s` holds a JSON %s, which glTF does not allow there", field, mismatch.Value)
	}
	return fmt.Errorf("its JSON is not glTF: %w", err)
}

// splitChunks returns the JSON of a .glb, and its binary chunk if it has one.
func splitChunks(data []byte) (text, blob []byte, err error) {
	if len(data) < fileHeader+chunkHeader {
		return nil, nil, fmt.Errorf("it is cut short at %d bytes, inside its header", len(data))
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("it is a .glb of version %d; export it as glTF 2.0", version)
	}
	length := int(binary.LittleEndian.Uint32(data[8:]))
	if length > len(data) {
		return nil, nil, fmt.Errorf("it is cut short: it holds %d bytes of the %d that its header gives", len(data), length)
	}
	for rest := data[fileHeader:max(length, fileHeader)]; len(rest) >= chunkHeader && blob == nil; {
		size, kind := int(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeader])
		if rest = rest[chunkHeader:]; size > len(rest) {
			return nil, nil, fmt.Errorf("its chunk %q claims %d bytes where %d are left", kind, size, len(rest))
		}
		if kind == "JSON" && text == nil {
			text = rest[:size]
		} else if kind == "BIN\x00" {
			blob = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("it has no JSON chunk")
	}
	return text, blob, nil
}

// checkExtensions lets by those that are read, and those that only refine the shading.
func checkExtensions(required []string) error {
	for _, name := range required {
		switch name {
		case textureTransform, "KHR_mesh_quantization", "KHR_lights_punctual":
		case "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression":
			return fmt.Errorf("it needs %s, which is not supported; export it without mesh compression", name)
		case "KHR_texture_basisu", "EXT_texture_webp", "EXT_texture_avif":
			return fmt.Errorf("it needs %s, which is not supported; export its textures as PNG or JPEG", name)
		default:
			if !strings.HasPrefix(name, "KHR_materials_") {
				return fmt.Errorf("it needs the extension %s, which is not supported; export it without", value.String(name))
			}
		}
	}
	return nil
}

// readExtension fills a struct from the named extension, if an object has it.
func readExtension[Fields any](extensions gltf.Extensions, name string, into *Fields) error {
	raw, found := extensions[name].(json.RawMessage)
	if !found {
		return nil
	}
	if err := json.Unmarshal(raw, into); err != nil {
		return fmt.Errorf("%s: %w", name, explainJSON(raw, err))
	}
	return nil
}
