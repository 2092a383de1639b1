// Bulkhead-editor is bulkhead with the editor linked in. `bulkhead edit` hands its command line to this program.
package main

import (
	"os"

	"github.com/bulkhead-engine/bulkhead/host/internal/cli"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/shell"
)

func main() {
	arguments := os.Args[1:]
	if len(arguments) == 0 {
		arguments = []string{"edit"}
	}
	os.Exit(cli.MainWithEditor(arguments, os.Stdout, os.Stderr, shell.Edit))
}
