// Package pack finds or unpacks the folder that holds the lessons and the Go
// module which their cells import.
package pack

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/perceptron-lab/perceptronlab/internal/cache"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

const (
	// Module is the path of the Go module at a pack's root.
	Module = "github.com/perceptron-lab/perceptronlab"
	// Folder is where an installed command unpacks, under the current folder.
	Folder = "perceptron-lab"
)

// A Pack is a checkout, or an unpacked copy of the files that the command embeds.
type Pack struct {
	Root  string // the folder with go.mod, as an absolute path
	Files fs.FS  // the files as the command was built with them
}

// Find returns the pack that the current folder is in, or else the one in
// [Folder] under it. Failing both, it uses a copy in the cache and leaves the
// current folder alone.
func Find(ctx context.Context, files fs.FS) (*Pack, error) {
	root, err := locate()
	if err != nil {
		return nil, err
	}
	if isRoot(root) {
		return &Pack{Root: root, Files: files}, nil
	}
	key, err := cache.KeyFS(files)
	if err != nil {
		return nil, err
	}
	if root, err = cache.Path("pack", key); err != nil {
		return nil, err
	}
	return &Pack{Root: root, Files: files}, cache.Once(ctx, root, func() error { return os.CopyFS(root, files) })
}

// Workspace returns a pack for a learner to work in: the checkout that the
// current folder is in, or else an unpacked copy, brought up to date.
func Workspace(ctx context.Context, files fs.FS) (*Pack, error) {
	root, err := locate()
	if err != nil {
		return nil, err
	}
	p := &Pack{Root: root, Files: files}
	if _, err := os.Stat(filepath.Join(root, unpackedFile)); err != nil && isRoot(root) {
		return p, nil
	}
	return p, p.unpack(ctx)
}

// Lessons returns the paths of the notebooks in the pack's notebooks folder, in order.
func (p *Pack) Lessons() (paths []string) {
	dir := filepath.Join(p.Root, "notebooks")
	for _, name := range notebook.In(dir) {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// Name returns path as it is called inside the pack, such as
// "notebooks/00-start.ipynb", and whether it is inside at all.
func (p *Pack) Name(path string) (string, bool) {
	path, err := resolve(path)
	if err != nil {
		return "", false
	}
	return strings.CutPrefix(path, p.Root+string(filepath.Separator))
}

// locate returns the root of the pack around the current folder, or else the
// place for one under it.
func locate() (string, error) {
	current, err := resolve(".")
	if err != nil {
		return "", err
	}
	for dir := current; ; dir = filepath.Dir(dir) {
		if isRoot(dir) {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return filepath.Join(current, Folder), nil
		}
	}
}

func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func isRoot(dir string) bool {
	data, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && modfile.ModulePath(data) == Module
}
