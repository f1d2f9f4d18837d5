package lab

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/perceptron-lab/perceptronlab/internal/cache"
	"github.com/perceptron-lab/perceptronlab/internal/process"
)

// trust signs the shipped lessons, so that their stored sliders work before a
// cell has run. It signs copies of the bytes that were verified, each only once.
func (l *Lab) trust(ctx context.Context) error {
	lessons, err := l.Pack.Shipped()
	if err != nil {
		return err
	}
	dir := filepath.Join(l.home, "data", "signed")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	var copies []string
	for _, lesson := range lessons {
		mark := filepath.Join(dir, cache.Key(string(lesson)))
		if _, err := os.Stat(mark); err == nil {
			continue
		}
		if err := os.WriteFile(mark+".ipynb", lesson, 0o600); err != nil {
			return err
		}
		copies = append(copies, mark)
	}
	if len(copies) == 0 {
		return nil
	}
	cmd := l.Command(ctx, "jupyter-trust")
	for _, mark := range copies {
		cmd.Args = append(cmd.Args, mark+".ipynb")
	}
	if err := process.Run(cmd); err != nil {
		return fmt.Errorf("cannot sign the lessons: %w", err)
	}
	for _, mark := range copies {
		if err := os.Rename(mark+".ipynb", mark); err != nil {
			return err
		}
	}
	return nil
}
