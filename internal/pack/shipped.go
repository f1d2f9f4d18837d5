package pack

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/perceptron-lab/perceptronlab/internal/sums"
)

// SumFile lists the lessons as they are shipped. Being embedded proves nothing:
// under "go run ." the command embeds whatever lies in the checkout.
const SumFile = "lessons.sum"

// Shipped returns the contents of those lessons that match their line in [SumFile].
func (p *Pack) Shipped() ([][]byte, error) {
	listed, err := sums.Read(p.Files, SumFile)
	if err != nil {
		return nil, err
	}
	var lessons [][]byte
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		if data, err := fs.ReadFile(os.DirFS(p.Root), name); err == nil && sums.Of(data) == listed[name] {
			lessons = append(lessons, data)
		}
	}
	return lessons, nil
}

// Ship records data as the shipped form of the lesson at file, and reports
// whether that changed [SumFile]. It ignores a file outside a checkout's
// notebooks folder. Every output in data must come from a run on this machine.
func (p *Pack) Ship(ctx context.Context, file string, data []byte) (bool, error) {
	name, inside := p.Name(file)
	if !inside || path.Dir(name) != "notebooks" || exists(filepath.Join(p.Root, unpackedFile)) {
		return false, nil
	}
	unlock, err := p.lock(ctx)
	if err != nil {
		return false, err
	}
	defer unlock()
	listed, err := sums.Read(os.DirFS(p.Root), SumFile)
	if err != nil {
		return false, err
	}
	before := listed.String()
	listed[name] = sums.Of(data)
	maps.DeleteFunc(listed, func(name, _ string) bool { return !exists(filepath.Join(p.Root, name)) })
	if listed.String() == before {
		return false, nil
	}
	return true, listed.Write(filepath.Join(p.Root, SumFile))
}
