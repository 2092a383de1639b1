// Package consent remembers which of a project's own programs the user has allowed.
// The record lies in the user's configuration, where no project or script can write.
package consent

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

// format is the version of the file that this build writes, and the newest that it reads.
const format = 1

// Grant is one build of one program, as one project runs it. Another build needs another grant.
type Grant struct {
	Project string `json:"project"`
	Program string `json:"program"`
	SHA256  string `json:"sha256"`
}

type ledger struct {
	Format  int     `json:"format"`
	Allowed []Grant `json:"allowed"`
}

// For returns the grant that a project's folder needs to run a program as it is now.
func For(folder, program string) (Grant, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return Grant{}, err
	}
	// A named pipe would block the open, and a device would never end.
	if info, err := os.Stat(program); err != nil || !info.Mode().IsRegular() {
		return Grant{}, fmt.Errorf("there is no such file as %s", program)
	}
	file, err := os.Open(program)
	if err != nil {
		return Grant{}, err
	}
	defer func() { _ = file.Close() }()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return Grant{folder, program, hex.EncodeToString(digest.Sum(nil))}, err
}

func read() (path string, known ledger, err error) {
	home, err := os.UserConfigDir()
	if err != nil {
		return "", known, err
	}
	path = filepath.Join(home, "bulkhead", "allowed-plugins.json")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path, known, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &known)
	}
	// The format is read even if the rest has a shape that is unknown here.
	if known.Format > format {
		err = fmt.Errorf("it has format %d, which is newer than this build's %d", known.Format, format)
	}
	if err != nil {
		return path, ledger{}, fmt.Errorf("%s cannot be used, and is left as it is: %w", path, err)
	}
	return path, known, nil
}

// Given reports whether the user has made the grant. A record that cannot be read grants nothing.
func (g Grant) Given() bool {
	_, known, _ := read()
	return slices.Contains(known.Allowed, g)
}

// Remember records the grant, in place of any for an earlier build.
func (g Grant) Remember() error {
	path, known, err := read()
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(known.Allowed, func(other Grant) bool { return other.Project == g.Project && other.Program == g.Program })
	text, err := json.MarshalIndent(ledger{format, append(others, g)}, "", "  ")
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	return renameio.WriteFile(path, append(text, '\n'), 0o600)
}

// Ask puts the question, and reports whether the next line says yes.
func (g Grant) Ask(slot string, question io.Writer, answers *bufio.Reader) bool {
	// Quoting keeps a path from writing to the terminal.
	_, _ = fmt.Fprintf(question, "This project wants to run %q as its plugin %q.\n"+
		"A plugin is native code with all your rights: it is not sandboxed, as scripts are.\n"+
		"Allow this build of it, now and from now on? [y/N] ", g.Program, slot)
	line, _ := answers.ReadString('\n')
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line)))
}
