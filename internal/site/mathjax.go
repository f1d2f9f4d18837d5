package site

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/output"
	"github.com/perceptron-lab/perceptronlab/internal/process"
)

// MathPackage is Jupyter's own package that holds a MathJax able to run outside
// JupyterLab. It has the same name for conda and for pip.
const MathPackage = "nbclassic>=1,<2"

// mathParts are what MathJax 2 loads to turn TeX into SVG, as assets/math.js
// tells it to. SVG needs no font files.
var mathParts = []string{
	"MathJax.js", "jax/input/TeX", "jax/element", "jax/output/SVG", "extensions/TeX",
	"extensions/tex2jax.js", "extensions/MathEvents.js", "extensions/AssistiveMML.js", "extensions/toMathML.js",
}

// mathJax returns the site's copy of MathJax.
func mathJax(ctx context.Context, l *lab.Lab) (output.Files, error) {
	const find = "import importlib.util; print(importlib.util.find_spec('nbclassic').origin)"
	origin, err := process.Output(l.Command(ctx, "python", "-I", "-X", "utf8", "-c", find))
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(filepath.Dir(strings.TrimSpace(string(origin))), "static", "components", "MathJax")
	files, source := output.Files{}, os.DirFS(dir)
	for _, part := range mathParts {
		err := fs.WalkDir(source, part, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files["assets/mathjax/"+name], err = fs.ReadFile(source, name)
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("MathJax is incomplete in %s (%w); delete %s, and start again", dir, err, filepath.Dir(l.Jupyter.Bin))
		}
	}
	return files, nil
}
