package layout

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
)

// prose returns a page without its blocks of code.
func prose(t *testing.T, page string) string {
	t.Helper()
	text, err := fs.ReadFile(repository(), page)
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile("(?s)```.*?```").ReplaceAllString(string(text), "")
}

// links returns where a page's links within the repository lead, each as a path and perhaps #heading.
func links(t *testing.T, page string) (targets []string) {
	t.Helper()
	for _, link := range regexp.MustCompile(`\]\(([^)\s:#]*)(#[^)]+)?\)`).FindAllStringSubmatch(prose(t, page), -1) {
		file := page
		if link[1] != "" {
			file = path.Join(path.Dir(page), link[1])
		}
		targets = append(targets, file+link[2])
	}
	return targets
}

// anchors returns the names by which a page's headings can be linked to.
func anchors(t *testing.T, page string) (names []string) {
	t.Helper()
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(prose(t, page), -1) {
		names = append(names, strings.Map(func(letter rune) rune {
			switch {
			case letter == ' ':
				return '-'
			case letter == '-' || letter == '_' || unicode.IsLetter(letter) || unicode.IsDigit(letter):
				return unicode.ToLower(letter)
			default:
				return -1
			}
		}, heading[1]))
	}
	return names
}

func pages(t *testing.T, pattern string) []string {
	t.Helper()
	found, err := doublestar.Glob(repository(), pattern)
	if err != nil || len(found) == 0 {
		t.Fatalf("%s matches no page: %v", pattern, err)
	}
	return found
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	for _, page := range append(pages(t, "docs/**/*.md"), "README.md") {
		for _, target := range links(t, page) {
			file, heading, _ := strings.Cut(target, "#")
			if _, err := fs.Stat(repository(), file); err != nil {
				t.Errorf("%s links to %s, which is not there", page, file)
			} else if heading != "" && !slices.Contains(anchors(t, file), heading) {
				t.Errorf("%s links to #%s, which is no heading in %s", page, heading, file)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	listed := links(t, "README.md")
	for _, page := range pages(t, "docs/*.md") {
		if !slices.Contains(listed, page) {
			t.Errorf("README.md does not link to %s", page)
		}
	}
}
