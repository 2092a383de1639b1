package shipping

import (
	"cmp"
	"context"
	"debug/buildinfo"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/module"
)

// NoticesFolder holds the notices, at the top of a release and of an exported game.
const NoticesFolder = "licenses"

var (
	// noticeName matches a module's own notice, and those of the C code and the fonts that it carries.
	noticeName = regexp.MustCompile(`(?i)(^|/)((licen[cs]e|copying|notice|patents)([-_][\w-]+)?(\.(txt|md))?|licenses/[^/]+|ttfs/README)$`)
	// commonLicence matches where one of Debian's notices points to a licence's full text.
	commonLicence = regexp.MustCompile(`/usr/share/common-licenses/[\w.-]*\w`)
)

// Notices is a folder of licence notices being filled, with one subfolder for each Go module and each library.
type Notices struct {
	// Folder is where they go.
	Folder string
	// Release, if set, is a release's folder of notices. It is tried before Go's module cache and the system's packages.
	Release string
	// Missing names the modules and libraries whose notices are not on this machine.
	Missing []string

	seen map[string]bool
	// settings holds Go's answers, by the variable's name.
	settings map[string]string
}

// add fills a subfolder once. find returns the files for it, by their paths there.
func (n *Notices) add(subfolder string, find func() map[string]string) error {
	if n.seen[subfolder] || !filepath.IsLocal(subfolder) {
		return nil
	}
	if n.seen == nil {
		n.seen, n.settings = map[string]bool{}, map[string]string{}
	}
	n.seen[subfolder] = true
	var found map[string]string
	if n.Release != "" {
		found = filesBelow(filepath.Join(n.Release, subfolder), func(string) bool { return true })
	}
	if len(found) == 0 {
		found = find()
	}
	if len(found) == 0 {
		n.Missing = append(n.Missing, subfolder)
	}
	var failures []error
	for name, source := range found {
		failures = append(failures, Copy(source, filepath.Join(n.Folder, subfolder, name)))
	}
	return errors.Join(failures...)
}

func filesBelow(folder string, wanted func(name string) bool) map[string]string {
	found := map[string]string{}
	// What cannot be read counts as missing.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && wanted(name) {
			found[name] = filepath.Join(folder, name)
		}
		return nil
	})
	return found
}

// goSetting returns "" where there is no Go.
func (n *Notices) goSetting(ctx context.Context, name string) string {
	if _, asked := n.settings[name]; !asked {
		answer, _ := exec.CommandContext(ctx, "go", "env", name).Output()
		n.settings[name] = strings.TrimSpace(string(answer))
	}
	return n.settings[name]
}

func (n *Notices) addProgram(ctx context.Context, program string) error {
	built, err := buildinfo.ReadFile(program)
	if err != nil {
		return nil //nolint:nilerr // A plugin need not be written in Go, and then its notices are its author's to add.
	}
	failures := []error{n.add("go", func() map[string]string { return n.ofGo(ctx) })}
	for _, linked := range built.Deps {
		linked = cmp.Or(linked.Replace, linked)
		path, pathErr := module.EscapePath(linked.Path)
		version, versionErr := module.EscapeVersion(linked.Version)
		if pathErr != nil || versionErr != nil || linked.Sum == "" {
			continue // It was built from a folder of its author's, as a plugin's copy of the SDK is.
		}
		failures = append(failures, n.add(linked.Path+"@"+linked.Version, func() map[string]string {
			cache := n.goSetting(ctx, "GOMODCACHE")
			if cache == "" {
				return nil
			}
			return filesBelow(filepath.Join(cache, path+"@"+version), noticeName.MatchString)
		}))
	}
	return errors.Join(failures...)
}

func (n *Notices) ofGo(ctx context.Context) map[string]string {
	root := n.goSetting(ctx, "GOROOT")
	if root == "" {
		return nil
	}
	if licence := filepath.Join(root, "LICENSE"); exists(licence) {
		return map[string]string{"LICENSE": licence}
	}
	// A distribution's Go keeps it with the other packages'.
	return ofPackage(ctx, filepath.Join(root, "bin", "go"))
}

func (n *Notices) addLibrary(ctx context.Context, library string) error {
	return n.add(filepath.Base(library), func() map[string]string { return ofPackage(ctx, library) })
}

// ofPackage returns the notices of the Debian or RPM package that a file came with.
func ofPackage(ctx context.Context, file string) map[string]string {
	file, err := filepath.EvalSymlinks(file)
	if err != nil {
		return nil
	}
	found := map[string]string{}
	// Where /lib is a link to /usr/lib, a package may know its file by either name. The other's failure means nothing.
	owners, _ := exec.CommandContext(ctx, "dpkg-query", "--search", file, strings.TrimPrefix(file, "/usr")).Output()
	if owner, _, owned := strings.Cut(string(owners), ":"); owned {
		notice := filepath.Join("/usr/share/doc", owner, "copyright")
		text, _ := os.ReadFile(notice) // A system may have been installed without its documents.
		for _, path := range append(commonLicence.FindAllString(string(text), -1), notice) {
			if exists(path) {
				found[filepath.Base(path)] = path
			}
		}
		return found
	}
	listing, _ := exec.CommandContext(ctx, "rpm", "--query", "--licensefiles", "--file", file).Output()
	for line := range strings.Lines(string(listing)) {
		if path := strings.TrimSpace(line); exists(path) {
			found[filepath.Base(path)] = path
		}
	}
	return found
}

func exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
