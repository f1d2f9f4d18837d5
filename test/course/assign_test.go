package course_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

func TestTheReleaseHasHintsAndFilesAndNoTraceOfASolution(t *testing.T) {
	t.Parallel()
	in := newInstructor(t)
	in.write("data/key.txt", secret)
	in.write("plane.png", "a picture")
	in.write("course/source/"+week+"/notes.txt", "put here by the instructor")
	in.save("a.ipynb", lesson(), replace("# Title", "# Title\n![](plane.png)"), func(nb *notebook.Notebook) {
		nb.Metadata["widgets"] = secret
		nb.Cells = append(nb.Cells, notebook.Code(`var key = "data/key.txt" // `+secret, "solution"))
		for _, c := range nb.Cells {
			c.Metadata()["perceptronlab"] = map[string]any{"try": secret}
			if c.Type() == "code" {
				c["outputs"] = []any{map[string]any{"output_type": "stream", "name": "stdout", "text": "Correct. " + secret}}
			}
		}
	})
	original := in.read("a.ipynb")
	out := in.assign(0, "a.ipynb")
	assert.Regexp(t, `Points: +3\n`, out)
	assert.NotContains(t, out, "warning")
	assert.Equal(t, original, in.read("a.ipynb"))

	release := in.files("course/release/" + week)
	assert.ElementsMatch(t, []string{"a.ipynb", "data/fifteen bytes.txt", "notes.txt", "plane.png"}, slices.Collect(maps.Keys(release)))
	assert.NotContains(t, release["a.ipynb"], secret)
	assert.Contains(t, release["a.ipynb"], "Hint")
	nb := in.released("a.ipynb")
	assert.Len(t, nb.Cells, len(lesson().Cells)-3)
	assert.Equal(t, function("double", todo), nb.Cells[cell(nb, "func double")].Source())
}

func TestAssignRefusesANotebookThatIsNotFitToHandOut(t *testing.T) {
	t.Parallel()
	untag := func(text string) edit {
		return func(nb *notebook.Notebook) { delete(nb.Cells[cell(nb, text)].Metadata(), "tags") }
	}
	for name, c := range map[string]struct {
		edit edit
		says string
	}{
		"an answer":                   {answer("double", "return x + x"), `cell 4 .* would hand out the body of double; put panic`},
		"an answer above the panic":   {answer("double", "return x + x\n"+todo), `cell 4 .* would hand out an answer`},
		"half an answer above it":     {answer("double", "return x\n"+todo), `cell 4 .* would hand out an answer`},
		"a stub that doesn't compile": {answer("double", "y := 1\n"+todo), `(?s)does not run as handed out.*not used: y`},
		"a wrong solution":            {replace(secret, "```go\n"+function("double", "return x")+"\n```"), `(?s)solution to cell 4 .* earns no point.*gave 5`},
		"an untagged solution":        {untag(secret), `cell 6 .* looks like a solution`},
		"no check":                    {untag("c.Expect"), `cell 4 .* an exercise with no check`},
		"no exercise":                 {untag(todo), `cell 5 .* a check with no exercise`},
		"neither":                     {func(nb *notebook.Notebook) { nb.Cells = nb.Cells[:2] }, `nothing to grade`},
		"Python":                      {func(nb *notebook.Notebook) { nb.Metadata["kernelspec"] = map[string]any{"language": "python"} }, `give one in Go`},
	} {
		t.Run(name, func(t *testing.T) {
			in := newInstructor(t)
			in.save("a.ipynb", shortLesson(), c.edit)
			assert.Regexp(t, c.says, in.assign(1, "a.ipynb"))
			assert.NoDirExists(t, in.path("course/release"))
		})
	}
}

func TestSlipsOnTheCommandLineAreNamed(t *testing.T) {
	t.Parallel()
	in := newInstructor(t)
	own := "course/source/" + week + "/own.ipynb"
	for _, name := range []string{"a.ipynb", "other/a.ipynb", own} {
		in.save(name, shortLesson())
	}
	before := in.files(".")
	assert.Contains(t, in.assign(1), "give a name and at least one notebook")
	assert.Contains(t, in.assign(1, "b.ipynb"), "there is no notebook")
	assert.Contains(t, in.assign(1, "a.ipynb", "other/a.ipynb"), "two of the notebooks are named a.ipynb")
	assert.Contains(t, in.assign(1, own), "lies where assign writes")
	assert.Contains(t, in.assign(1, "a.ipynb"), "own.ipynb was not written by assign")
	assert.Contains(t, in.run(1, "assign", "../up", in.path("a.ipynb")), "cannot name an assignment")
	assert.Contains(t, in.run(1, "grade", "--course=", week), "--course DIR")
	assert.Contains(t, in.run(1, "grade", "--course=[old]", week), "choose a folder")
	assert.Contains(t, in.run(1, "grade", "week 2"), "has no assignment week 2")
	require.Equal(t, before, in.files("."))
}
