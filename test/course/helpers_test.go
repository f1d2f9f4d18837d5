// Package course_test assigns and grades as an instructor would, with real nbgrader.
package course_test

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/internal/course"
	"github.com/perceptron-lab/perceptronlab/internal/labtest"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
	"github.com/perceptron-lab/perceptronlab/internal/pack"
	"github.com/perceptron-lab/perceptronlab/internal/process"
)

const (
	setup  = "%noautoget\nimport \"" + pack.Module + "/notebooks/exercise\""
	secret = "SECRET" // is in every solution
	todo   = `panic("TODO")`
)

func function(name, body string) string {
	return fmt.Sprintf("func %s(x int) int {\n\t%s\n}", name, body)
}

// exercise returns the cells of one, whose function must turn 5 into want.
func exercise(name, solution, want string) []notebook.Cell {
	return []notebook.Cell{
		notebook.Markdown("Write " + name + ".\n<details><summary>Hint</summary>Multiply.</details>"),
		notebook.Code(function(name, todo), "exercise"),
		notebook.Code(fmt.Sprintf("%%%%\nexercise.Check(func(c *exercise.Checker) { c.Expect(\"%s(5)\", %[1]s(5), %s) })", name, want), "check"),
		notebook.Markdown("<details><summary>Solution</summary>\n\n```go\n"+function(name, solution+` + 0*len("`+secret+`")`)+"\n```\n</details>", "solution"),
	}
}

// lesson has three exercises. The second builds on the first, and the third's
// check needs a cell of the instructor's and a file.
func lesson() *notebook.Notebook {
	return notebook.New(slices.Concat(
		[]notebook.Cell{notebook.Markdown("# Title"), notebook.Code(setup, "setup")},
		exercise("double", "return 2 * x", "10"),
		exercise("quadruple", "return double(double(x))", "20"),
		[]notebook.Cell{notebook.Code(size, "parameters"), notebook.Code("%%\nfmt.Println(size())")},
		exercise("triple", "return 3 * x", "size()"),
	)...)
}

const size = `func size() int { data, _ := os.ReadFile("data/fifteen bytes.txt"); return len(data) }`

// shortLesson has the one exercise double.
func shortLesson() *notebook.Notebook {
	nb := lesson()
	nb.Cells = nb.Cells[:6]
	return nb
}

// cell returns the place of the first cell that has the text.
func cell(nb *notebook.Notebook, text string) int {
	return slices.IndexFunc(nb.Cells, func(c notebook.Cell) bool { return strings.Contains(c.Source(), text) })
}

// An edit is something that a person does to a notebook.
type edit func(nb *notebook.Notebook)

func replace(text, source string) edit {
	return func(nb *notebook.Notebook) { nb.Cells[cell(nb, text)].SetSource(source) }
}

func answer(name, body string) edit { return replace("func "+name, function(name, body)) }

func remove(text string) edit {
	return func(nb *notebook.Notebook) { nb.Cells = slices.Delete(nb.Cells, cell(nb, text), cell(nb, text)+1) }
}

func addBefore(text, source string) edit {
	return func(nb *notebook.Notebook) { nb.Cells = slices.Insert(nb.Cells, cell(nb, text), notebook.Code(source)) }
}

// An instructor works in a folder with an awkward name, on the assignment "week 1".
type instructor struct {
	t   testing.TB
	dir string
	env []string
}

const week = "week 1"

func newInstructor(tb testing.TB) *instructor {
	tb.Helper()
	in := &instructor{t: tb, dir: filepath.Join(tb.TempDir(), "мой курс, $HOME (2)")}
	in.write("data/fifteen bytes.txt", "fifteen bytes.\n")
	return in
}

func (in *instructor) path(name string) string { return filepath.Join(in.dir, name) }

func (in *instructor) write(name, text string) {
	in.t.Helper()
	require.NoError(in.t, os.MkdirAll(filepath.Dir(in.path(name)), 0o755))
	require.NoError(in.t, os.WriteFile(in.path(name), []byte(text), 0o644))
}

func (in *instructor) save(name string, nb *notebook.Notebook, edits ...edit) {
	in.t.Helper()
	for _, edit := range edits {
		edit(nb)
	}
	data, err := nb.Bytes()
	require.NoError(in.t, err)
	in.write(name, string(data))
}

func (in *instructor) read(name string) string {
	in.t.Helper()
	data, err := os.ReadFile(in.path(name))
	require.NoError(in.t, err)
	return string(data)
}

// files returns the contents of everything under a folder.
func (in *instructor) files(dir string) map[string]string {
	in.t.Helper()
	files := map[string]string{}
	require.NoError(in.t, fs.WalkDir(os.DirFS(in.path(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = in.read(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

func (in *instructor) released(name string) *notebook.Notebook {
	in.t.Helper()
	nb, err := notebook.Read(in.path(filepath.Join("course/release", week, name)))
	require.NoError(in.t, err)
	return nb
}

// submitted is the place of a student's file.
func submitted(student, name string) string {
	return filepath.Join("course/submitted", student, week, name)
}

// start runs the command in the checkout, whose kernel is set up already.
func (in *instructor) start(command string, args ...string) *labtest.Running {
	cmd := labtest.Command(in.t, append([]string{command, "--course", in.path("course")}, args...)...)
	cmd.Env = append(cmd.Env, in.env...)
	return labtest.Start(in.t, cmd)
}

// run expects an exit status of the command, and returns what it printed.
func (in *instructor) run(status int, command string, args ...string) string {
	in.t.Helper()
	return in.start(command, args...).Expect(status)
}

func (in *instructor) assign(status int, names ...string) string {
	in.t.Helper()
	args := []string{week}
	for _, name := range names {
		args = append(args, in.path(name))
	}
	return in.run(status, "assign", args...)
}

// scores reads grades.csv.
func (in *instructor) scores() map[string]string {
	in.t.Helper()
	rows, err := csv.NewReader(strings.NewReader(in.read("course/grades.csv"))).ReadAll()
	require.NoError(in.t, err)
	scores := map[string]string{}
	for _, row := range rows[1:] {
		scores[row[slices.Index(rows[0], "student_id")]] = row[slices.Index(rows[0], "score")]
	}
	return scores
}

// gradebook runs Python with the course's gradebook open as book.
func (in *instructor) gradebook(code string) string {
	in.t.Helper()
	cmd := labtest.Open(in.t, course.Package).Command(in.t.Context(), "python", "-c",
		"from nbgrader.api import Gradebook\nbook = Gradebook('sqlite:///gradebook.db')\n"+code+"\nbook.db.commit()")
	cmd.Dir = in.path("course")
	out, err := process.Output(cmd)
	require.NoError(in.t, err)
	return string(out)
}
