package site

import (
	"slices"
	"strings"

	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// removeSolutions takes out of nb the solutions, the verdicts of the checks,
// and any exercise that someone has solved in place. It returns the numbers of
// those exercises' cells.
func removeSolutions(nb *notebook.Notebook) (solved []int) {
	var kept []notebook.Cell
	for i, cell := range nb.Cells {
		switch {
		case cell.IsSolution():
			continue
		case cell.HasTag("exercise") && isSolved(cell, nb.Cells[i+1:]):
			solved = append(solved, i+1)
			continue
		case cell.HasTag("exercise") || cell.HasTag("check"):
			cell.ClearOutputs()
		}
		kept = append(kept, cell)
	}
	nb.Cells = kept
	return solved
}

// isSolved reports whether, in the cells before the next exercise, its check
// says so or its solution has the same code.
func isSolved(exercise notebook.Cell, after []notebook.Cell) bool {
	if next := slices.IndexFunc(after, func(c notebook.Cell) bool { return c.HasTag("exercise") }); next >= 0 {
		after = after[:next]
	}
	squeezed := func(c notebook.Cell) string { return strings.Join(strings.Fields(c.Code()), "") }
	return slices.ContainsFunc(after, func(c notebook.Cell) bool {
		return c.HasTag("check") && strings.HasPrefix(c.Text(), "Correct") ||
			c.IsSolution() && squeezed(c) == squeezed(exercise)
	})
}
