// Bulkhead plays, measures and checks game projects. Run `bulkhead --help` for its commands.
package main

import (
	"os"

	"github.com/bulkhead-engine/bulkhead/host/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
