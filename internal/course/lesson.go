package course

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/perceptron-lab/perceptronlab/internal/kernel"
	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// A Lesson is a notebook in the form that nbgrader takes as a source: with its
// solutions, and with no output or metadata in which an answer could linger.
type Lesson struct {
	path      string
	nb        *notebook.Notebook
	exercises []exercise
}

// ours marks, in its metadata, a source that [Assignment.Assign] wrote.
const ours = "perceptronlab"

// readLesson reads an instructor's notebook, and leaves the file as it is.
func readLesson(path string) (Lesson, error) {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() || filepath.Ext(path) != ".ipynb" || strings.HasPrefix(info.Name(), ".") {
		return Lesson{}, fmt.Errorf("there is no notebook %s; give the path of an .ipynb file", path)
	}
	original, err := notebook.Read(path)
	if err != nil {
		return Lesson{}, err
	}
	if err := original.RequireGo(); err != nil {
		return Lesson{}, fmt.Errorf("%s: %w", path, err)
	}
	l := Lesson{path: path, nb: notebook.New()}
	l.nb.Metadata["kernelspec"] = kernel.InNotebook()
	l.nb.Metadata[ours] = map[string]any{"assigned": true}
	for _, cell := range original.Cells {
		l.nb.Cells = append(l.nb.Cells, bare(cell))
	}
	if l.exercises, err = exercises(l.nb); err == nil {
		err = l.markExercises()
	}
	if err != nil {
		return l, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

func (l Lesson) name() string { return filepath.Base(l.path) }

// bare returns a cell's text, tags and attachments alone.
func bare(cell notebook.Cell) notebook.Cell {
	c := notebook.Cell{"cell_type": cell.Type(), "source": cell.Source()}
	if metadata, tags := c.Metadata(), cell.Metadata()["tags"]; tags != nil {
		metadata["tags"] = tags
	}
	if attachments := cell["attachments"]; attachments != nil {
		c["attachments"] = attachments
	}
	c.ClearOutputs()
	return c
}

var (
	word    = regexp.MustCompile(`\.?[\pL_][\pL\pN_]*`)
	plainID = regexp.MustCompile(`^\w+$`)
)

// markExercises tells nbgrader of each exercise, under the name of its function,
// which still finds a student's answer after cells have been added or moved.
func (l Lesson) markExercises() error {
	taken := map[string]bool{}
	for n, e := range l.exercises {
		stub, check := l.nb.Cells[e.stub], l.nb.Cells[e.check]
		id := ""
		for _, f := range functions(stub.Source()) {
			if !f.todo && slices.Contains(word.FindAllString(check.Source(), -1), f.name) {
				return fmt.Errorf(`%s would hand out the body of %s; put panic("TODO") in its place, and keep your answer in the solution cell`, lab.Describe(l.nb, e.stub), f.name)
			}
			if id == "" && f.todo {
				id = f.name
			}
		}
		if taken[id] || !plainID.MatchString(id) {
			id = fmt.Sprintf("exercise-%d", n+1)
		}
		taken[id] = true
		stub.Metadata()["nbgrader"] = map[string]any{
			"schema_version": 3, "grade_id": id + "-answer", "solution": true, "grade": false, "locked": false, "task": false,
		}
		check.Metadata()["nbgrader"] = map[string]any{
			"schema_version": 3, "grade_id": id, "solution": false, "grade": true, "locked": true, "task": false, "points": 1,
		}
	}
	return nil
}

var (
	quoted  = regexp.MustCompile("\"([^\"\n]+)\"|`([^`\n]+)`")
	picture = regexp.MustCompile(`!\[[^\]]*\]\(([^)\s]+)|<img[^>]*\ssrc="([^"]+)"`)
)

// files names the files in and under the notebook's folder that its code has in
// quotes or its text shows as pictures.
func (l Lesson) files() []string {
	var names []string
	for _, cell := range l.nb.Cells {
		if cell.HasTag("solution") {
			continue
		}
		mention := picture
		if cell.Type() == "code" {
			mention = quoted
		}
		for _, match := range mention.FindAllStringSubmatch(cell.Source(), -1) {
			name := filepath.Clean(match[1] + match[2])
			info, err := os.Stat(filepath.Join(filepath.Dir(l.path), name))
			if err == nil && info.Mode().IsRegular() && filepath.IsLocal(name) && filepath.Ext(name) != ".ipynb" {
				names = append(names, name)
			}
		}
	}
	return names
}
