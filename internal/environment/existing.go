package environment

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/perceptron-lab/perceptronlab/internal/cache"
	"github.com/perceptron-lab/perceptronlab/internal/process"
)

// Existing returns the user's own JupyterLab, or nil if PATH has none that
// works, is of version 4 or later, and has the programs that the command uses.
func Existing(ctx context.Context) *Environment {
	for _, name := range []string{"jupyter-lab", "jupyter"} {
		path, err := exec.LookPath(name)
		if err == nil {
			// pipx and Homebrew link to only some of an environment's programs.
			path, err = filepath.EvalSymlinks(path)
		}
		if e := (&Environment{Bin: filepath.Dir(path)}); err == nil && e.probe(ctx) == nil {
			return e
		}
	}
	return nil
}

// probe tries JupyterLab. That takes about as long as starting it, so success
// is remembered until something is installed into its folder or removed.
func (e *Environment) probe(ctx context.Context) error {
	for _, program := range []string{"jupyter-lab", "jupyter-nbconvert", "jupyter-trust"} {
		if _, err := exec.LookPath(filepath.Join(e.Bin, program)); err != nil {
			return err
		}
	}
	info, err := os.Stat(e.Bin)
	if err != nil {
		return err
	}
	dir, err := cache.Path("found", e.Bin, info.ModTime().UTC().String())
	if err != nil {
		return err
	}
	return cache.Once(ctx, dir, func() error {
		version, err := process.Output(e.Command(ctx, "jupyter-lab", "--version"))
		if err != nil {
			return err
		}
		var major int
		if _, err := fmt.Sscanf(string(version), "%d.", &major); err != nil || major < 4 {
			return errors.New("not JupyterLab 4 or later")
		}
		return nil
	})
}
