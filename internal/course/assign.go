package course

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// Lessons reads the notebooks that the assignment is to be made of.
func (a Assignment) Lessons(paths []string) ([]Lesson, error) {
	var lessons []Lesson
	for _, path := range paths {
		l, err := readLesson(path)
		if err != nil {
			return nil, err
		}
		if sameFolder(filepath.Dir(path), a.Source()) || sameFolder(filepath.Dir(path), a.Release()) {
			return nil, fmt.Errorf("%s lies where assign writes; move it out of that folder", path)
		}
		if slices.ContainsFunc(lessons, func(other Lesson) bool { return strings.EqualFold(other.name(), l.name()) }) {
			return nil, fmt.Errorf("two of the notebooks are named %s; rename one", l.name())
		}
		lessons = append(lessons, l)
	}
	if Points(lessons) == 0 {
		return nil, errors.New("there is nothing to grade; tag a cell exercise, and the cell that tests it check")
	}
	for _, name := range notebook.In(a.Source()) {
		path := filepath.Join(a.Source(), name)
		if nb, err := notebook.Read(path); err != nil || nb.Metadata[ours] == nil {
			return nil, fmt.Errorf("%s was not written by assign, and would be lost; move it away, or choose another name for the assignment", path)
		}
	}
	return lessons, nil
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Points is the most that the lessons can earn: one for each exercise.
func Points(lessons []Lesson) int {
	points := 0
	for _, l := range lessons {
		points += len(l.exercises)
	}
	return points
}

// Assign writes the assignment's source and release, in place of any earlier
// ones. It changes neither unless the lessons pass their trial and nbgrader
// accepts them.
func (a Assignment) Assign(ctx context.Context, in *lab.Lab, lessons []Lesson, progress io.Writer) error {
	done, err := a.hold(ctx)
	if err != nil {
		return err
	}
	defer done()
	files, err := sourceFiles(lessons)
	if err != nil {
		return err
	}
	staged := Assignment{filepath.Join(a.Course, staging), a.Name}
	trial := filepath.Join(staged.Course, "trial") // apart, since cells may write files
	for _, dir := range []string{trial, staged.Source()} {
		// The instructor may have added files to the source.
		if err := os.CopyFS(dir, os.DirFS(a.Source())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := writeSource(dir, files); err != nil {
			return err
		}
	}
	for _, l := range lessons {
		fmt.Fprintf(progress, "Trying %s, without its solutions and with them…\n", l.path)
		warnings, err := l.try(ctx, in, trial, fmt.Sprintf("If a file is missing, put it in %s.", a.Source()))
		if err != nil {
			return fmt.Errorf("%s: %w", l.path, err)
		}
		for _, warning := range warnings {
			fmt.Fprintf(progress, "warning: %s: %s\n", l.path, warning)
		}
	}
	if err := a.generate(ctx, in); err != nil {
		return err
	}
	if err := writeSource(a.Source(), files); err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(a.Release()), os.MkdirAll(filepath.Dir(a.Release()), 0o755)); err != nil {
		return err
	}
	return os.Rename(staged.Release(), a.Release())
}

// sourceFiles returns the lessons and the files that they use, by name.
func sourceFiles(lessons []Lesson) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, l := range lessons {
		var err error
		if files[l.name()], err = l.nb.Bytes(); err != nil {
			return nil, err
		}
		for _, name := range l.files() {
			data, err := os.ReadFile(filepath.Join(filepath.Dir(l.path), name))
			if err != nil {
				return nil, err
			}
			if other, ok := files[name]; ok && !bytes.Equal(other, data) {
				return nil, fmt.Errorf("%s and an earlier notebook use different files named %s; rename one", l.path, name)
			}
			files[name] = data
		}
	}
	return files, nil
}

// writeSource writes the files into dir, and removes all other notebooks there.
func writeSource(dir string, files map[string][]byte) error {
	for name, data := range files {
		if err := writeFile(filepath.Join(dir, name), data); err != nil {
			return err
		}
	}
	for _, name := range notebook.In(dir) {
		if files[name] == nil {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// generate has nbgrader record the staged source, and write its release beside it.
func (a Assignment) generate(ctx context.Context, in *lab.Lab) error {
	// The exercise cells are stubs already, so ClearSolutions has no part in this.
	err := a.nbgrader(ctx, in, "generate_assignment", append(
		each("--GenerateAssignment.preprocessors",
			"nbconvert.preprocessors.TagRemovePreprocessor",
			"nbgrader.preprocessors.LockCells",
			"nbgrader.preprocessors.ComputeChecksums",
			"nbgrader.preprocessors.SaveCells",
			"nbgrader.preprocessors.ClearHiddenTests",
			"nbgrader.preprocessors.ComputeChecksums",
			"nbgrader.preprocessors.CheckCellMetadata",
		),
		"--TagRemovePreprocessor.enabled=True", "--TagRemovePreprocessor.remove_cell_tags=solution",
		"--CourseDirectory.source_directory="+staging+"/source",
		"--CourseDirectory.release_directory="+staging+"/release",
		"--assignment="+a.Name,
	)...)
	if err != nil && strings.Contains(err.Error(), "submissions associated with it") {
		return fmt.Errorf("%s has grades, so no notebook or exercise can be added, removed or renamed; assign the new version under another name", a.Name)
	}
	return err
}
