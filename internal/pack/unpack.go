package pack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2/maybe"

	"github.com/perceptron-lab/perceptronlab/internal/cache"
	"github.com/perceptron-lab/perceptronlab/internal/sums"
)

// unpackedFile lists the files as they were unpacked, which tells a file that
// the learner changed from one that a newer command has a newer version of.
const unpackedFile = ".unpacked.sum"

// unpack makes Root hold the shipped files, except those changed by the learner.
func (p *Pack) unpack(ctx context.Context) error {
	unlock, err := p.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := p.update(); err != nil {
		return fmt.Errorf("cannot unpack the lessons into %s (%w); start from another folder, one that you can write to", p.Root, err)
	}
	return nil
}

func (p *Pack) lock(ctx context.Context) (unlock func(), err error) {
	path, err := cache.Path("folder", p.Root)
	if err != nil {
		return nil, err
	}
	return cache.Lock(ctx, path)
}

func (p *Pack) update() error {
	shipped, err := sums.OfAll(p.Files)
	if err != nil {
		return err
	}
	unpacked, err := sums.Read(os.DirFS(p.Root), unpackedFile)
	if err != nil {
		return err
	}
	// The list comes first, so that a half-unpacked folder is never taken for a checkout.
	list := filepath.Join(p.Root, unpackedFile)
	if len(unpacked) == 0 {
		if entries, _ := os.ReadDir(p.Root); len(entries) > 0 && !exists(list) {
			return errors.New("it holds other files")
		}
		if err := os.MkdirAll(p.Root, 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(list, nil, 0o644); err != nil {
			return err
		}
	}
	all := maps.Clone(unpacked)
	maps.Copy(all, shipped)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if err := p.updateFile(name, unpacked[name], shipped[name]); err != nil {
			return err
		}
	}
	return shipped.Write(list)
}

// updateFile takes a file from the sum that it was unpacked with to the one
// that is shipped now. An empty sum means no such file.
func (p *Pack) updateFile(name, unpacked, shipped string) error {
	if !filepath.IsLocal(name) {
		return nil
	}
	path := filepath.Join(p.Root, name)
	present, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err == nil && (sums.Of(present) != unpacked || unpacked == shipped) {
		return nil // the learner's own, or up to date
	}
	if shipped == "" {
		return os.RemoveAll(path)
	}
	data, err := fs.ReadFile(p.Files, name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return maybe.WriteFile(path, data, 0o644)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
