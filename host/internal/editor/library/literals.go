package library

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// Literal is a string in a script that names a file exactly, and what it has to become if that moves.
type Literal struct {
	Script string
	Line   int
	// Old and New are as the script spells them, quotes included.
	Old, New string

	offset int
}

// String gives the place and the change, for people.
func (l Literal) String() string {
	return fmt.Sprintf("%s:%d  %s becomes %s", l.Script, l.Line, l.Old, l.New)
}

// movesOf returns the files that some moves take along, as of the last reconciliation.
func (d *database) movesOf(moves []Move) *Moves {
	moved := &Moves{Files: map[string]string{}}
	for _, move := range moves {
		for _, file := range d.filesAt(move.From) {
			moved.Files[file] = move.To + file[len(move.From):]
		}
	}
	return moved
}

// literals finds those of every script that some moves would break. A move that would be refused breaks none.
func (d *database) literals(asked []Move) (found []Literal) {
	var moves []Move
	for _, each := range asked {
		if move, err := d.checkMove(each); err == nil && move.From != move.To {
			moves = append(moves, move)
		}
	}
	moved := d.movesOf(moves)
	for _, name := range slices.Sorted(maps.Keys(d.records)) {
		if KindOf(name) == Script && !d.isLink(name) {
			text, _ := d.files.ReadFile(name, scene.MaxBytes) // What cannot be read names nothing.
			found = append(found, d.literalsIn(name, string(text), moved)...)
		}
	}
	return found
}

// literalsIn finds none in a script whose strings cannot be told from its code.
func (d *database) literalsIn(script, source string, moved *Moves) (found []Literal) {
	var tokens []syntax.Token
	err := syntax.Scan(script, source, func(token syntax.Token) {
		if token.Kind != syntax.CommentToken {
			tokens = append(tokens, token)
		}
	})
	if err != nil {
		return nil
	}
	isJoin := func(index int) bool { return index >= 0 && index < len(tokens) && tokens[index].Text == ".." }
	for index, token := range tokens {
		quote := token.Text[:1]
		if token.Kind != syntax.StringToken || quote == "[" || strings.Contains(token.Text, `\`) || isJoin(index-1) || isJoin(index+1) {
			continue
		}
		old := token.Text[1 : len(token.Text)-1]
		if renamed := d.renamed(calleeOf(tokens[:index]), old, moved); renamed != old {
			spelled := quote + strings.NewReplacer(quote, `\`+quote, "\n", `\n`, "\r", `\r`).Replace(renamed) + quote
			found = append(found, Literal{script, int(token.Start.Line), token.Text, spelled, int(token.Start.Offset)})
		}
	}
	return found
}

// calleeOf returns the function, such as "scene.load", whose first argument follows some tokens, or else something that is none.
func calleeOf(before []syntax.Token) (name string) {
	end := len(before)
	if end > 0 && before[end-1].Text == "(" {
		end--
	}
	for ; end > 0 && before[end-1].Kind == syntax.NameToken; end -= 2 {
		if name = before[end-1].Text + name; end == 1 || before[end-2].Text != "." && before[end-2].Text != ":" {
			break
		}
		name = before[end-2].Text + name
	}
	return name
}

// renamed returns what a text has to become. Some functions take a short name as well as a path.
func (d *database) renamed(callee, text string, moved *Moves) string {
	var file string
	switch callee {
	case "require":
		return d.renamedModule(text, moved)
	case "spawn":
		file, _ = scene.PrefabPath(text) // What is no name gives no file.
	case "scene.load", "scene.unload", "scene.loadScene":
		file, _ = scene.Path(text)
	}
	to, follows := moved.Files[file]
	if !follows || path.Ext(text) == ".json" {
		return moved.Rewrite(text)
	}
	home, _, _ := strings.Cut(file, "/")
	if name, atHome := strings.CutPrefix(to, home+"/"); atHome && !strings.HasSuffix(name, ".json"+scene.Extension) {
		return strings.TrimSuffix(name, scene.Extension)
	}
	return to
}

// renamedModule keeps the style of a name, with dots or with slashes, if that finds the file.
func (d *database) renamedModule(name string, moved *Moves) string {
	places, _ := scripts.ModulePaths(name) // What is no name has no places.
	found := slices.IndexFunc(places, func(file string) bool { return d.records[file] != nil })
	if found < 0 || moved.Files[places[found]] == "" {
		return name
	}
	to := moved.Files[places[found]]
	short := strings.TrimPrefix(to, "scripts/")
	if found > 0 || strings.Count(to, ".") > 1 {
		short = to
	}
	switch stem := strings.TrimSuffix(short, ".lua"); {
	case strings.Contains(stem, "."):
		return "./" + short
	case strings.HasSuffix(name, ".lua"):
		return short
	case strings.Contains(name, "/"):
		return stem
	default:
		return strings.ReplaceAll(stem, "/", ".")
	}
}

// rewriteScripts changes the literals that some moves, which have just been made, have broken.
func (d *database) rewriteScripts(moves []Move) (rewrites []Rewrite) {
	moved := d.movesOf(moves)
	for _, name := range slices.Sorted(maps.Keys(d.records)) {
		if name = cmp.Or(moved.Files[name], name); KindOf(name) != Script || d.isLink(name) {
			continue
		}
		rewrite := Rewrite{Path: name}
		var err error
		rewrite.After, err = d.replace(name, scene.MaxBytes, func(text []byte) ([]byte, error) {
			rewrite.Before = text
			for _, each := range slices.Backward(d.literalsIn(name, string(text), moved)) {
				text = slices.Concat(text[:each.offset], []byte(each.New), text[each.offset+len(each.Old):])
			}
			return text, nil
		})
		if err != nil {
			d.faults = append(d.faults, fmt.Errorf("%s was not rewritten: %w", name, err))
		} else if rewrite.After != nil {
			rewrites = append(rewrites, rewrite)
		}
	}
	return rewrites
}
