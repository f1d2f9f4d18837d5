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
// The notebooks folder is the learner's to change, and Go refuses to build if a
// pattern matches no file, or one with a name such as "why?.ipynb". So the last
// two patterns name neither the folder nor single files. They match the lessons
// and template.ipynb, and data/example.csv and exercise/doc.go.
//
//go:embed go.mod go.sum environment.yml lessons.sum LICENSE README.md docs perceptron plotting notebooks/exercise internal/proptest
//go:embed notebooks/[0-9t][0-9e][,-.m]*[a-z].ipynb notebooks/*/[ed][xo][ac][m.][pg]*
var files embed.FS

func main() {
	os.Exit(cli.Main(files))
}
