package course

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// try works through the lesson in dir as a student would. It fails unless every
// exercise is unanswered as handed out, and its solution earns the point.
// Whatever else a student would run into comes back as warnings.
func (l Lesson) try(ctx context.Context, in *lab.Lab, dir, remedy string) (warnings []string, err error) {
	worked := notebook.New()
	handedOut := notebook.New()
	solved := map[int]notebook.Cell{} // each check once more, after the solution
	for i, cell := range l.nb.Cells {
		cell = bare(cell)
		handedOut.Cells = append(handedOut.Cells, cell)
		if !cell.HasTag("solution") {
			worked.Cells = append(worked.Cells, cell)
		}
		if n := slices.IndexFunc(l.exercises, func(e exercise) bool { return e.check == i && e.model != "" }); n >= 0 {
			solved[i] = bare(cell)
			worked.Cells = append(worked.Cells, notebook.Code(l.exercises[n].model), solved[i])
		}
	}
	if err := in.Run(ctx, worked, dir); err != nil {
		return nil, err
	}
	for _, e := range l.exercises {
		name, check := lab.Describe(l.nb, e.stub), handedOut.Cells[e.check]
		switch said := check.Text(); {
		case strings.HasPrefix(said, "Correct"), strings.HasPrefix(said, "Not yet") && len(handedOut.Cells[e.stub].Outputs()) == 0:
			return nil, fmt.Errorf("%s would hand out an answer; put panic(\"TODO\") in its place, and keep your answer in the solution cell.\nIts check should say \"Not attempted\", and says:\n%s", name, said)
		case !strings.HasPrefix(said, "Not attempted"):
			return nil, fmt.Errorf("%s or its check does not run as handed out; correct it. %s\n%w", name, remedy, failures(handedOut, said))
		}
		if again := solved[e.check]; again != nil && !strings.HasPrefix(again.Text(), "Correct") {
			return nil, fmt.Errorf("the solution to %s earns no point; correct it or the check. %s\nThe check says:\n%s", name, remedy, again.Text())
		}
		if !strings.Contains(check.Source(), "exercise.Check(") {
			warnings = append(warnings, lab.Describe(l.nb, e.check)+` does not call exercise.Check, so an answer that prints "Correct" would earn its point`)
		}
	}
	if err := lab.Failures(handedOut); err != nil {
		warnings = append(warnings, fmt.Sprintf("%v\n%s", err, remedy))
	}
	return warnings, nil
}

// failures returns those of the notebook's cells, or else what a check said.
func failures(nb *notebook.Notebook, said string) error {
	if err := lab.Failures(nb); err != nil {
		return err
	}
	return fmt.Errorf("its check should say \"Not attempted\", and says %q", said)
}
