// Perceptronlab serves, checks and publishes Go notebooks that teach the
// perceptron. With no argument it opens the first lesson in JupyterLab.
package main

import (
	"embed"
	"os"

	"github.com/perceptron-lab/perceptronlab/internal/cli"
)

// files is the pack, which lets an installed binary do without a checkout.
//
//go:embed go.mod go.sum environment.yml lessons.sum LICENSE [dnp][ole]*[^b]
var files embed.FS

func main() {
	os.Exit(cli.Main(files))
}
