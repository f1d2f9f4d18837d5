package course_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/internal/labtest"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// assignLesson assigns a shipped lesson, and returns for each exercise the
// edit that types in its solution.
func (in *instructor) assignLesson(name string) []edit {
	in.t.Helper()
	path := filepath.Join(labtest.Root(), "notebooks", name)
	assert.NotContains(in.t, in.run(0, "assign", week, path), "warning")
	nb, err := notebook.Read(path)
	require.NoError(in.t, err)
	var solutions []edit
	for i, c := range nb.Cells {
		if c.HasTag("solution") {
			_, code, _ := strings.Cut(c.Source(), "```go\n")
			code, _, _ = strings.Cut(code, "```")
			solutions = append(solutions, replace(nb.Cells[i-2].Source(), code))
		}
	}
	require.NotEmpty(in.t, solutions)
	return solutions
}

func TestAShippedLessonEarnsAPointForEachSolution(t *testing.T) {
	t.Parallel()
	const name = "02-activations.ipynb"
	in := newInstructor(t)
	solutions := in.assignLesson(name)
	in.save(submitted("all but one", name), in.released(name), solutions[1:]...)
	in.run(0, "grade", week)
	assert.Equal(t, map[string]string{"all but one": fmt.Sprintf("%d.0", len(solutions)-1)}, in.scores())
}

// BenchmarkClassOf30 grades a lesson for students who have solved from none to all of it.
func BenchmarkClassOf30(b *testing.B) {
	const name = "02-activations.ipynb"
	in := newInstructor(b)
	solutions := in.assignLesson(name)
	want := map[string]string{}
	for i := range 30 {
		student, solved := fmt.Sprint("student-", i), i%(len(solutions)+1)
		in.save(submitted(student, name), in.released(name), solutions[:solved]...)
		want[student] = fmt.Sprintf("%d.0", solved)
	}
	for b.Loop() {
		in.run(0, "grade", week)
	}
	assert.Equal(b, want, in.scores())
}
