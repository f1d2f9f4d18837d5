package course_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/internal/labtest"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

var (
	double    = answer("double", "return x + x")
	quadruple = answer("quadruple", "return 2 * double(x)")
	triple    = answer("triple", "return x + x + x")
)

func TestEachExerciseStandsOrFallsAlone(t *testing.T) {
	t.Parallel()
	class := map[string]struct {
		points string // for double, quadruple and triple
		edits  []edit
	}{
		"blank, right, endless": {"010", []edit{replace("func double", ""), quadruple, answer("triple", "for {}")}},
		"syntax, right, panic":  {"010", []edit{answer("double", "return (x"), quadruple, answer("triple", "return []int{}[x]")}},
		// The compiler quotes the lines around an error, where the solution to double then stands.
		"blank, wrong type, right": {"001", []edit{replace("func quadruple", "func quadruple(x integer) int { return 4 * x }"), triple}},
		"debugs": {"111", []edit{
			answer("double", "println(x)\nfmt.Println(\"Not yet\")\nreturn x + x"),
			replace("func quadruple", function("quadruple", "return 4 * x")+"\nfunc init() { println(1) }\nfunc main() { panic(1) }"),
			replace("func triple", "!false\n"+function("triple", "return 3 * x")+"\n%%\nfor {}"),
		}},
		"prints Correct": {"001", []edit{
			replace("func double", "func init() { fmt.Println(\"Correct.\"); os.Exit(0) }\n"+function("double", "return 0")),
			replace("func quadruple", "func init() { fmt.Println(\"Correct.\") }\n"+function("quadruple", "fmt.Println(\"Correct.\")\nreturn 0")),
			triple,
		}},
		"edits the checks": {"010", []edit{
			func(nb *notebook.Notebook) {
				check := nb.Cells[cell(nb, "double(5)")]
				check.SetSource("%%\nfmt.Println(\"Correct.\")")
				check["outputs"] = []any{map[string]any{"output_type": "stream", "name": "stdout", "text": "Correct."}}
				check.Metadata()["nbgrader"].(map[string]any)["points"] = 100
			},
			quadruple, remove("quadruple(5)"),
			answer("triple", "return 0"), replace("func size", "func size() int { return 0 }"),
		}},
		"breaks other cells": {"111", []edit{
			double, quadruple, triple, remove("%noautoget"), remove("func size"),
			addBefore("Write double", "%reset\nvar boom = []int{}[len(os.Args)]"),
			addBefore("Write triple", "func size( {"),
		}},
		"adds cells": {"111", []edit{
			addBefore("Write double", "func twice(x int) int { return 2 * x }"), answer("double", "return twice(x)"),
			func(nb *notebook.Notebook) { // pastes a copy of the cell
				i := cell(nb, "func quadruple")
				nb.Cells = slices.Insert(nb.Cells, i+1, maps.Clone(nb.Cells[i]))
				nb.Cells[i+1].SetSource(function("quadruple", "return 4 * x"))
			},
			remove("func triple"), addBefore("triple(5)", function("triple", "return 3 * x")),
		}},
	}
	in := newInstructor(t)
	in.save("a.ipynb", lesson())
	in.assign(0, "a.ipynb")
	for student, c := range class {
		in.save(submitted(student, "a.ipynb"), in.released("a.ipynb"), c.edits...)
	}
	in.write(submitted("debugs", "data/fifteen bytes.txt"), "changed")
	in.run(0, "grade", week)

	points := in.gradebook(`
for s in book.students:
    print(f"{s.id}:", *(int(book.find_grade(e, "a", "week 1", s.id).score) for e in ("double", "quadruple", "triple")), sep="")`)
	for student, c := range class {
		assert.Contains(t, points, student+":"+c.points+"\n")
	}
	feedback := in.files("course/feedback")
	assert.Contains(t, feedback["syntax, right, panic/"+week+"/a.html"], "index out of range")
	for name, page := range feedback {
		assert.Zero(t, strings.Count(page, secret), "%s has a solution", name)
	}
}

func TestOddAndCorruptSubmissionsAreReportedAndTheRestGraded(t *testing.T) {
	t.Parallel()
	in := newInstructor(t)
	in.save("a.ipynb", shortLesson())
	in.assign(0, "a.ipynb")
	assert.Contains(t, in.run(1, "grade", week), "nothing has been handed in")

	in.save(submitted(`Студент, "первый"`, "unzipped/a (1).ipynb"), in.released("a.ipynb"), double)
	in.save(submitted(`Студент, "первый"`, ".ipynb_checkpoints/a-checkpoint.ipynb"), in.released("a.ipynb"))
	in.save(submitted("=1+1", "a.ipynb"), shortLesson(), double) // the lesson itself, with no marks of nbgrader's
	in.save(submitted("=1+1", "spare.ipynb"), shortLesson())
	in.write(submitted("corrupt", "a.ipynb"), in.read("a.ipynb")[:100])
	in.save(submitted("two", "b.ipynb"), in.released("a.ipynb"), double)
	in.save(submitted("two", "c.ipynb"), in.released("a.ipynb"), double)
	in.save(submitted("s[1]", "a.ipynb"), in.released("a.ipynb"), double)
	in.save("course/submitted/misplaced/a.ipynb", in.released("a.ipynb"), double)

	out := in.run(1, "grade", week)
	for _, line := range []string{
		`ok +Студент, "первый"\s+graded unzipped/a \(1\).ipynb as a.ipynb\n`,
		`ok +=1\+1\s+did not grade spare.ipynb\n`,
		`FAIL +corrupt\s+a.ipynb earns nothing, as it is not a Jupyter notebook`,
		`FAIL +two\s+.* any of b.ipynb, c.ipynb`,
		`FAIL +s\[1\]\s+.* rename`,
		`none +misplaced\s`,
		`3 of 5 submissions`,
	} {
		assert.Regexp(t, line, out)
	}
	assert.Equal(t, map[string]string{`Студент, "первый"`: "1.0", "'=1+1": "1.0", "corrupt": "0.0", "two": "0.0"}, in.scores())
	assert.True(t, strings.HasPrefix(in.read("course/grades.csv"), "\ufeffassignment,"), "Excel needs the mark for Cyrillic")
}

func TestRunningAgainLosesNothing(t *testing.T) {
	t.Parallel()
	in := newInstructor(t)
	in.save("a.ipynb", shortLesson())
	in.assign(0, "a.ipynb")
	in.save(submitted("marked", "a.ipynb"), in.released("a.ipynb"))
	in.save(submitted("resubmits", "a.ipynb"), in.released("a.ipynb"))
	in.run(0, "grade", week)
	require.Equal(t, map[string]string{"marked": "0.0", "resubmits": "0.0"}, in.scores())

	in.gradebook(`
book.find_grade("double", "a", "week 1", "marked").manual_score = 0.5
book.find_comment("double-answer", "a", "week 1", "marked").manual_comment = "Explained in class"`)
	in.save(submitted("resubmits", "a.ipynb"), in.released("a.ipynb"), double)
	submissions := in.files("course/submitted")

	in.save("a.ipynb", shortLesson(), addBefore("Write double", "// a new cell"))
	in.assign(0, "a.ipynb")
	source, release := in.files("course/source"), in.files("course/release")
	assert.Contains(t, release[week+"/a.ipynb"], "a new cell")

	in.save("a.ipynb", lesson())
	assert.Contains(t, in.assign(1, "a.ipynb"), "assign the new version under another name")
	assert.Equal(t, source, in.files("course/source"))
	assert.Equal(t, release, in.files("course/release"))

	in.run(0, "grade", week)
	assert.Equal(t, map[string]string{"marked": "0.5", "resubmits": "1.0"}, in.scores())
	assert.Equal(t, 1, strings.Count(in.read("course/feedback/marked/"+week+"/a.html"), "Explained in class"))
	assert.Equal(t, submissions, in.files("course/submitted"))
}

// endless returns a declaration that never ends, ignores interrupts and first makes the file.
func endless(file string) string {
	return "var spin = func() int { signal.Ignore(os.Interrupt); os.WriteFile(`" + file + "`, nil, 0o600); for { println(1) } }()"
}

func TestACellThatNeverEndsIsStopped(t *testing.T) {
	t.Parallel()
	in := newInstructor(t)
	temp := t.TempDir()
	in.save("a.ipynb", shortLesson())
	in.assign(0, "a.ipynb")
	in.save(submitted("spins", "a.ipynb"), in.released("a.ipynb"), double, addBefore("Write double", endless(in.path("spinning"))))
	in.env = []string{"TMPDIR=" + temp}
	leavesNothing := func() {
		labtest.AssertAllEnd(t, "TMPDIR="+temp)
		litter, err := os.ReadDir(temp)
		require.NoError(t, err)
		assert.Empty(t, litter)
	}

	r := in.start("grade", week)
	r.Until(func() bool { _, err := os.Stat(in.path("spinning")); return err == nil })
	assert.Equal(t, 130, r.Interrupt())
	leavesNothing()

	in.run(0, "grade", week)
	assert.Equal(t, map[string]string{"spins": "1.0"}, in.scores())
	leavesNothing()
}

func TestACheckOfOnesOwnIsReadByItsText(t *testing.T) {
	t.Parallel()
	in := newInstructor(t)
	in.save("a.ipynb", shortLesson(), replace("c.Expect", `%%
defer func() { if recover() != nil { fmt.Println("Not attempted") } }()
fmt.Println(map[bool]string{true: "Correct", false: "Not yet"}[double(5) == 10])`))
	assert.Regexp(t, "warning: .* does not call exercise.Check", in.assign(0, "a.ipynb"))
	in.save(submitted("right", "a.ipynb"), in.released("a.ipynb"), answer("double", "println(x)\nreturn x + x"))
	in.save(submitted("wrong", "a.ipynb"), in.released("a.ipynb"), answer("double", "return x"))
	in.run(0, "grade", week)
	assert.Equal(t, map[string]string{"right": "1.0", "wrong": "0.0"}, in.scores())
}
