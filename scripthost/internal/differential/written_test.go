package differential

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWrittenProgramsAgreeWithTheReference(t *testing.T) {
	files, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			content, err := os.ReadFile(filepath.Join("testdata", file.Name()))
			if err != nil {
				t.Fatal(err)
			}
			if filepath.Ext(file.Name()) == ".calls" {
				compare(t, splitCalls(string(content)))
			} else {
				compare(t, splitPrograms(string(content)))
			}
		})
	}
}

func splitPrograms(content string) []program {
	var programs []program
	for _, section := range strings.Split("\n"+content, "\n--- ")[1:] {
		name, source, _ := strings.Cut(section, "\n")
		programs = append(programs, program{name, source})
	}
	return programs
}

func splitCalls(content string) []program {
	var programs []program
	for place, line := range strings.Split(content, "\n") {
		if line != "" {
			programs = append(programs, program{fmt.Sprintf("line %d", place+1), "print(" + line + ")"})
		}
	}
	return programs
}
