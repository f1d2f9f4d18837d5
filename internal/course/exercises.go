package course

import (
	"fmt"
	"slices"

	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// An exercise is the places of two cells in a notebook, and the instructor's answer.
type exercise struct {
	stub, check int
	model       string // empty if the notebook gives none
}

// exercises finds a notebook's exercises by their tags.
func exercises(nb *notebook.Notebook) ([]exercise, error) {
	var found []exercise
	for i, cell := range nb.Cells {
		last := len(found) - 1
		switch isStub, isCheck := cell.HasTag("exercise"), cell.HasTag("check"); {
		case cell.HasTag("solution") && !isStub && !isCheck:
			if last >= 0 && found[last].model == "" {
				found[last].model = cell.Code()
			}
		case !isStub && !isCheck:
			if cell.IsSolution() {
				return nil, fmt.Errorf("%s looks like a solution, and would be handed out; tag it solution", lab.Describe(nb, i))
			}
		case cell.Type() != "code" || isStub && isCheck || cell.HasTag("solution"):
			return nil, fmt.Errorf("%s must be a code cell with just one of the tags exercise and check", lab.Describe(nb, i))
		case isStub:
			found = append(found, exercise{stub: i})
		case last < 0 || found[last].check != 0:
			return nil, fmt.Errorf("%s is a check with no exercise of its own; tag the cell for the answer exercise, or join the two checks", lab.Describe(nb, i))
		default:
			found[last].check = i
		}
	}
	if i := slices.IndexFunc(found, func(e exercise) bool { return e.check == 0 }); i >= 0 {
		return nil, fmt.Errorf("%s is an exercise with no check; follow it with a cell tagged check", lab.Describe(nb, found[i].stub))
	}
	return found, nil
}

// gradeID returns the name by which nbgrader knows a cell, or "".
func gradeID(cell notebook.Cell) string {
	settings, _ := cell.Metadata()["nbgrader"].(map[string]any)
	id, _ := settings["grade_id"].(string)
	return id
}
