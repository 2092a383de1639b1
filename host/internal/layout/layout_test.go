package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/bulkhead-engine/bulkhead/"

func repository() fs.FS {
	return os.DirFS("../../..")
}

// importable gives, for each folder of Go code, what it may import of ours beside itself.
func importable() map[string][]string {
	forHost := []string{"sdk", "scripthost/syntax", "scripthost/api", "scripthost/protocol"}
	return map[string][]string{
		"sdk":        nil,
		"subsystems": {"sdk"},
		"plugins":    {"sdk", "subsystems"},
		"scripthost": {"sdk"},
		"docs":       nil,
		"host":       append([]string{"docs"}, forHost...),
		"editor":     append([]string{"host"}, forHost...),
	}
}

func mayImport(file, imported string) bool {
	inside, ours := strings.CutPrefix(imported, module)
	folder, _, _ := strings.Cut(file, "/")
	allowed, known := importable()[folder]
	return known && (!ours || slices.ContainsFunc(append(allowed, folder), func(tree string) bool {
		return strings.HasPrefix(inside+"/", tree+"/")
	}))
}

// linuxOnly returns the first thing in a file that ties it to Linux, or "".
func linuxOnly(file *ast.File) string {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.BasicLit:
			if hasAnyPrefix(node.Value[1:], "golang.org/x/sys/unix", "github.com/landlock-lsm/", "/proc/", "/sys/") {
				return node.Value
			}
		case *ast.Ident:
			if hasAnyPrefix(node.Name, "SYS_", "RLIMIT_", "CLONE_", "Pdeathsig", "Gettid", "Tgkill") {
				return node.Name
			}
		}
	}
	return ""
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// eachSource visits every Go file, whatever its build tags.
func eachSource(t *testing.T, visit func(path string, file *ast.File)) {
	t.Helper()
	visited := 0
	err := fs.WalkDir(repository(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && path != "." && hasAnyPrefix(entry.Name(), ".", "testdata") {
			return fs.SkipDir
		}
		if !strings.HasSuffix(path, ".go") {
			return nil
		}
		source, err := fs.ReadFile(repository(), path)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.SkipObjectResolution)
		if err == nil {
			visit(path, file)
			visited++
		}
		return err
	})
	if err != nil || visited == 0 {
		t.Fatalf("read %d files: %v", visited, err)
	}
}

func TestTopLevelHoldsOnlyWhatIsPlanned(t *testing.T) {
	entries, err := fs.ReadDir(repository(), ".")
	if err != nil {
		t.Fatal(err)
	}
	beside := []string{"configs", "docs", "README.md", "Makefile", "go.mod", "go.sum"}
	built := []string{"bin", "dist"}
	for _, entry := range entries {
		name := entry.Name()
		_, code := importable()[name]
		if !code && !slices.Contains(beside, name) && !slices.Contains(built, name) && !strings.HasPrefix(name, ".") {
			t.Errorf("%s does not belong at the top of the repository", name)
		}
	}
}

func TestFoldersImportOnlyWhatTheyMay(t *testing.T) {
	eachSource(t, func(path string, file *ast.File) {
		for _, spec := range file.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !mayImport(path, imported) {
				t.Errorf("%s may not import %s", path, imported)
			}
		}
	})
}

func TestLinuxOnlyCallsStayInLinuxFiles(t *testing.T) {
	eachSource(t, func(path string, file *ast.File) {
		if strings.HasSuffix(path, "_linux.go") || strings.HasSuffix(path, "_test.go") {
			return
		}
		if found := linuxOnly(file); found != "" {
			t.Errorf("%s uses %s, which belongs in a _linux.go file", path, found)
		}
	})
}

func TestImportRuleTellsRightFromWrong(t *testing.T) {
	for _, test := range []struct {
		file, imported string
		want           bool
	}{
		{"sdk/a.go", "fmt", true},
		{"sdk/a.go", module + "sdk/geom", true},
		{"sdk/a.go", module + "host", false},
		{"host/a.go", module + "scripthost/syntax/ast", true},
		{"host/a.go", module + "scripthost", false},
		{"host/a.go", module + "scripthost/apiary", false},
		{"host/a.go", module + "subsystems/physics", false},
		{"configs/a.go", "fmt", false},
	} {
		if got := mayImport(test.file, test.imported); got != test.want {
			t.Errorf("%s importing %s: got %v, want %v", test.file, test.imported, got, test.want)
		}
	}
}

func TestLinuxRuleTellsRightFromWrong(t *testing.T) {
	for source, want := range map[string]string{
		`import "golang.org/x/sys/unix"`:            `"golang.org/x/sys/unix"`,
		`const path = "/proc/self/stat"`:            `"/proc/self/stat"`,
		`var a = syscall.SysProcAttr{Pdeathsig: 9}`: "Pdeathsig",
		`var a = syscall.SIGTERM`:                   "",
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package a; "+source, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := linuxOnly(file); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
