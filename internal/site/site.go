// Package site turns a pack's lessons into a static site that needs no network.
// nbconvert turns cells into HTML; this package chooses the cells, frames the
// pages and joins them up.
package site

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
	"github.com/perceptron-lab/perceptronlab/internal/output"
)

// Index is the site's first page.
const Index = "index.html"

// A Site is the course as files, ready to be written.
type Site struct {
	Files    output.Files
	Lessons  int
	Linked   []string // the other files of the pack that it publishes
	Warnings []string
}

// A builder gathers a site.
type builder struct {
	Site
	lab       *lab.Lab
	root      *os.Root // the pack, which no link may lead out of
	solutions bool
	pages     []*page           // the lessons in order, then what they link to
	published map[string]target // by name in the pack
}

// Build makes the site from the outputs that the lessons have stored, with or
// without their solutions. The lab must have the package [MathPackage].
func Build(ctx context.Context, l *lab.Lab, solutions bool) (*Site, error) {
	root, err := os.OpenRoot(l.Pack.Root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	b := &builder{Site: Site{Files: output.Files{}}, lab: l, root: root, solutions: solutions, published: map[string]target{}}
	if err := b.addLessons(); err != nil {
		return nil, err
	}
	// A page's links are known once it is converted, and may add more pages.
	for done := 0; done < len(b.pages); {
		round := b.pages[done:]
		if err := convert(ctx, l, round); err != nil {
			return nil, err
		}
		for _, p := range round {
			b.follow(p)
		}
		done += len(round)
	}
	for _, p := range b.pages {
		b.relink(p)
	}
	if err := b.frame(); err != nil {
		return nil, err
	}
	math, err := mathJax(ctx, l)
	if err != nil {
		return nil, err
	}
	maps.Copy(b.Files, math)
	slices.Sort(b.Linked)
	return &b.Site, nil
}

var numbered = regexp.MustCompile(`^(\d.*)\.ipynb$`)

func (b *builder) addLessons() error {
	for _, path := range b.lab.Pack.Lessons() {
		file := filepath.Base(path)
		source, stem := "notebooks/"+file, numbered.FindStringSubmatch(file)
		if stem == nil {
			if file != "template.ipynb" {
				b.warn(source, "it is left out; to make it a lesson, name it like 08-%s", file)
			}
			continue
		}
		nb, err := notebook.Read(path)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(nb.Cells, neverRan) {
			b.warn(source, `some cells have not been run, and show no output; run "refresh" on it`)
		}
		if !b.solutions {
			for _, n := range removeSolutions(nb) {
				b.warn(source, "the exercise in cell %d is left out, as it holds the answer; put its blank form back", n)
			}
		}
		b.addPage(source, stem[1]+".html", nb)
	}
	if b.Lessons = len(b.pages); b.Lessons == 0 {
		return errors.New("the notebooks folder has no lesson; name each like 01-neuron.ipynb")
	}
	return nil
}

func neverRan(cell notebook.Cell) bool {
	return cell.Type() == "code" && cell.Source() != "" && cell["execution_count"] == nil
}

func (b *builder) addPage(source, name string, nb *notebook.Notebook) {
	p := &page{source: source, Name: name, notebook: nb}
	b.pages, b.published[source] = append(b.pages, p), target{name, p}
}

func (b *builder) warn(source, format string, args ...any) {
	if warning := source + ": " + fmt.Sprintf(format, args...); !slices.Contains(b.Warnings, warning) {
		b.Warnings = append(b.Warnings, warning)
	}
}
