package course

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// A submission is the notebooks in and under a student's folder, by their paths
// there. Those that are matched with a lesson are taken out.
type submission map[string]handedIn

type handedIn struct {
	nb  *notebook.Notebook
	err error
}

func readSubmission(dir string) (submission, error) {
	s := submission{}
	return s, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && strings.HasPrefix(entry.Name(), "."): // checkpoints, and what macOS adds to an archive
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && strings.Contains(strings.ToLower(entry.Name()), ".ipynb"): // a download may add .json or .txt
			s[name] = readHandedIn(filepath.Join(dir, name))
		}
		return nil
	})
}

func readHandedIn(path string) handedIn {
	data, err := os.ReadFile(path)
	if err != nil {
		return handedIn{err: err}
	}
	nb, err := notebook.Parse(bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return handedIn{err: fmt.Errorf("it is not a Jupyter notebook (%w)", errors.Unwrap(err))}
	}
	return handedIn{nb: nb}
}

func (s submission) names() []string { return slices.Sorted(maps.Keys(s)) }

// take returns the student's version of the lesson and the name of its file:
// the file with the lesson's name, or else the only one with its exercises.
func (s submission) take(l Lesson, all []Lesson) (*notebook.Notebook, string, error) {
	name := l.name()
	if _, ok := s[name]; !ok {
		candidates := slices.DeleteFunc(s.names(), func(name string) bool {
			isAnother := slices.ContainsFunc(all, func(other Lesson) bool { return other.name() == name })
			return isAnother || s[name].err != nil || !l.isWorkedIn(s[name].nb)
		})
		if len(candidates) == 0 {
			return nil, "", fmt.Errorf("%s is missing, and earns nothing", name)
		}
		if len(candidates) > 1 {
			return nil, "", fmt.Errorf("%s earns nothing, as it could be any of %s; give the right one that name", name, strings.Join(candidates, ", "))
		}
		name = candidates[0]
	}
	file := s[name]
	delete(s, name)
	if file.err != nil {
		return nil, "", fmt.Errorf("%s earns nothing, as %w; ask for the file again", name, file.err)
	}
	return file.nb, name, nil
}

// isWorkedIn reports whether nb has most of the lesson's exercises. Two lessons
// may have one in common.
func (l Lesson) isWorkedIn(nb *notebook.Notebook) bool {
	found := 0
	for _, e := range l.exercises {
		stub, check := l.nb.Cells[e.stub], l.nb.Cells[e.check]
		if slices.ContainsFunc(nb.Cells, func(c notebook.Cell) bool { return gradeID(c) == gradeID(stub) || c.Source() == check.Source() }) {
			found++
		}
	}
	return 2*found > len(l.exercises)
}
