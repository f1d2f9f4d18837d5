// Package kernel builds the pinned GoNB and describes it to Jupyter, set up to
// compile cells quickly against a pack's Go module.
package kernel

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/perceptron-lab/perceptronlab/internal/cache"
)

const (
	// Name is what notebooks call the kernel.
	Name = "perceptronlab"
	// DisplayName is what JupyterLab calls it.
	DisplayName = "Go (Perceptron Lab)"
)

// A Kernel is a built GoNB, bound to one copy of the module.
type Kernel struct {
	// DataDir is the Jupyter data folder that has the kernel: put it on JUPYTER_PATH.
	DataDir string

	module string // the folder that cells import from
	tools  string // the folder with gonb and goimports
	goTool goTool
}

// Prepare returns the kernel for the module at root, building it in the cache
// on first use and saying so on progress.
func Prepare(ctx context.Context, progress io.Writer, root string) (*Kernel, error) {
	k := &Kernel{module: root}
	var err error
	if k.goTool, err = findGo(ctx, root); err != nil {
		return nil, err
	}
	pins, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return nil, err
	}
	if k.tools, err = cache.Path("tools", k.goTool.version, string(pins)); err != nil {
		return nil, err
	}
	err = cache.Once(ctx, k.tools, func() error {
		fmt.Fprintln(progress, "Building the Go kernel (first time only)…")
		return k.buildTools(ctx)
	})
	if err != nil {
		return nil, err
	}
	if k.DataDir, err = cache.Path("kernel", root, k.tools, k.goTool.root, startScript, strings.Join(k.env(), "\n")); err != nil {
		return nil, err
	}
	return k, cache.Once(ctx, k.DataDir, func() error {
		fmt.Fprintln(progress, "Compiling the lessons' packages, so that cells start quickly…")
		if err := k.writeSpec(); err != nil {
			return err
		}
		return k.Warm(ctx)
	})
}
