package course

import (
	"maps"
	"slices"

	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// merge returns the notebook to grade: the lesson as the instructor wrote it,
// without its solutions, and with the student's answers and declarations.
//
// Each code cell says in its metadata how plugins/perceptronlab_checks.py is to
// run it:
//
//	code     what to run in place of the source
//	student  whether that is the student's, and must not spoil later cells
//	stub     of an answer: the cell as it was handed out
//	model    of a check: the solution, for later exercises to use if it fails
func (l Lesson) merge(work *notebook.Notebook) *notebook.Notebook {
	answers, added := l.sort(work)
	merged := notebook.New()
	merged.Metadata["kernelspec"] = l.nb.Metadata["kernelspec"]
	add := func(cell notebook.Cell, how map[string]any) {
		cell = maps.Clone(cell)
		cell["metadata"] = maps.Clone(cell.Metadata())
		if cell.Type() == "code" {
			cell.Metadata()[ours] = how
		}
		merged.Cells = append(merged.Cells, cell)
	}
	for i, cell := range l.nb.Cells {
		for _, source := range added[i] {
			add(notebook.Code(source), map[string]any{"code": declarations(source), "student": true})
		}
		check := slices.IndexFunc(l.exercises, func(e exercise) bool { return e.check == i })
		switch answer, answered := answers[i]; {
		case cell.HasTag("solution"):
		case answered && answer != cell.Source():
			stub := beforeMain(cell.Source())
			cell = maps.Clone(cell)
			cell.SetSource(answer)
			add(cell, map[string]any{"code": declarations(answer), "student": true, "stub": stub})
		case check >= 0:
			add(cell, map[string]any{"code": cell.Source(), "model": beforeMain(l.exercises[check].model)})
		default:
			add(cell, map[string]any{"code": beforeMain(cell.Source())})
		}
	}
	return merged
}

// sort returns what the student wrote in the lesson's exercise cells, and the
// other cells of theirs that declare something, by the cell that they precede.
func (l Lesson) sort(work *notebook.Notebook) (answers map[int]string, added map[int][]string) {
	answers, added = map[int]string{}, map[int][]string{}
	isMissing := func(c notebook.Cell) bool {
		return !slices.ContainsFunc(work.Cells, func(w notebook.Cell) bool { return gradeID(w) == gradeID(c) })
	}
	next := 0 // the first of the lesson's cells that the student's have not passed
	for _, cell := range work.Cells {
		i := l.find(cell, next)
		_, isCopy := answers[i]
		switch {
		case i >= 0 && l.nb.Cells[i].HasTag("exercise") && !isCopy:
			answers[i], next = cell.Source(), i+1
		case i >= 0 && (!isCopy || cell.Source() == l.nb.Cells[i].Source()):
			next = i + 1
		case cell.Type() == "code" && !cell.HasTag("check") && declarations(cell.Source()) != "":
			// An edited cell runs before its original, which so has the last word.
			// A cell that replaces an exercise's runs after the stub.
			at := next
			for at < len(l.nb.Cells) && (l.nb.Cells[at].Type() != "code" || l.nb.Cells[at].HasTag("exercise") && isMissing(l.nb.Cells[at])) {
				at++
			}
			added[at] = append(added[at], cell.Source())
		}
	}
	return answers, added
}

// find returns the place in the lesson of a student's cell, known by its name
// or else by its unchanged text, or -1. Of two alike it prefers the next.
func (l Lesson) find(cell notebook.Cell, next int) int {
	id := gradeID(cell)
	if i := slices.IndexFunc(l.nb.Cells, func(c notebook.Cell) bool { return gradeID(c) == id }); id != "" && i >= 0 {
		return i
	}
	for n := range l.nb.Cells {
		i := (next + n) % len(l.nb.Cells)
		if c := l.nb.Cells[i]; c.Source() == cell.Source() && c.Source() != "" && !c.HasTag("solution") {
			return i
		}
	}
	return -1
}
