package assets

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/saves"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Table returns Lua's `assets`.
func (l *Library) Table() service.Table {
	return service.Table{
		Name: "assets",
		Doc:  "Files. A path is relative to the project and stays inside it, or starts with `user://`, the script group's own folder.",
		Functions: append([]service.Function{
			{Run: l.getFile, Function: decl.Function{
				Name: "assets.getFile", Doc: "The path in its plain spelling if a file is there, or nil.", ReadOnly: true,
				Example: `assert(assets.getFile("data/level.json"))`,
				Params:  []decl.Field{{Name: "path", Type: decl.Path()}},
				Results: []decl.Field{{Name: "path", Type: decl.Path(), Optional: true}},
			}},
			{Run: l.getContents, Function: decl.Function{
				Name: "assets.getContents", Doc: "The paths of up to 20,000 files below a folder, at any depth, in order of name.", ReadOnly: true,
				Example: `for _, path in ipairs(assets.getContents("data")) do log(path) end`,
				Params:  []decl.Field{{Name: "folder", Type: decl.Path(), Default: value.String(".")}},
				Results: []decl.Field{{Name: "paths", Type: decl.ListOf(decl.Path())}},
			}},
			l.declareRead("assets.readText", "A UTF-8 file's text, with no byte-order mark and with CRLF turned into LF.",
				`log(assert(assets.readText("data/level.json")))`, decl.String(), readText),
			l.declareRead("assets.readBytes", "A file's exact bytes, as a string.",
				`log(#assets.readBytes("data/level.json"), "bytes")`, decl.String(), readBytes),
			l.declareRead("assets.readJson", "A JSON file as Lua values, where null is nil.",
				`local level = assert(assets.readJson("data/level.json"))`, decl.Data(), readJSON),
			l.declareWrite("assets.writeText", "Replaces a file under `user://` with text.",
				`assert(assets.writeText("user://notes.txt", "Day 1"))`, decl.String(), encodeString),
			l.declareWrite("assets.writeBytes", "Replaces a file under `user://` with the bytes of a string.",
				`assert(assets.writeBytes("user://replays/last.bin", string.char(0, 255)))`, decl.String(), encodeString),
			l.declareWrite("assets.writeJson", "Replaces a file under `user://` with a value as JSON, where a vector is a list of three numbers.",
				`assert(assets.writeJson("user://settings.json", { volume = 0.8 }))`, decl.Data(), encodeJSON),
		}, l.Loader.functions()...),
	}
}

func (l *Library) declareRead(name, doc, example string, contents decl.Type, decode decoder) service.Function {
	return service.Function{Run: l.reader(decode), Function: decl.Function{
		Name: name, Doc: doc, Example: example, ReadOnly: true,
		Params: []decl.Field{{Name: "path", Type: decl.Path()}},
		Results: []decl.Field{
			{Name: "contents", Type: contents, Optional: true},
			{Name: "err", Type: decl.String(), Optional: true, Doc: "Why the file could not be read."},
		},
	}}
}

func (l *Library) declareWrite(name, doc, example string, contents decl.Type, encode func(value.Value) ([]byte, error)) service.Function {
	return service.Function{Right: saves.Right, Run: l.writer(encode), Function: decl.Function{
		Name: name, Doc: doc, Example: example,
		Params:  []decl.Field{{Name: "path", Type: decl.Path()}, {Name: "contents", Type: contents}},
		Results: service.OutcomeFields(),
	}}
}
