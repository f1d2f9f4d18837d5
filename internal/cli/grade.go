package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/perceptron-lab/perceptronlab/internal/course"
)

func gradeCommand(files fs.FS) *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "grade --course DIR NAME",
		Short: "Grade an assignment with nbgrader",
		Long: "Grades DIR/submitted/STUDENT/NAME, and writes DIR/grades.csv and DIR/feedback/STUDENT/NAME.\n" +
			"This runs the students' code with your rights: docs/grading.md says how to do it in a container.",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("give the name of one assignment, as in: grade --course my-course week-1")
			}
			a, err := course.New(dir, args[0])
			if err != nil {
				return err
			}
			return grade(cmd, files, a)
		},
	}
	cmd.Flags().StringVar(&dir, "course", "", "the `DIR` that was given to assign")
	return cmd
}

func grade(cmd *cobra.Command, files fs.FS, a course.Assignment) error {
	class, err := a.Class()
	if err != nil {
		return err
	}
	l, err := openLab(cmd, files, course.Package)
	if err != nil {
		return err
	}
	out, failed := cmd.OutOrStdout(), 0
	for _, student := range class.Absent {
		printStatus(out, "none", student, "there is no folder "+a.Submitted(student))
	}
	err = class.Grade(cmd.Context(), l, func(r course.Report) {
		if r.Err == nil {
			printStatus(out, "ok", r.Student, r.Notes...)
			return
		}
		failed++
		printStatus(out, "FAIL", r.Student, append([]string{r.Err.Error()}, r.Notes...)...)
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "\nGrades:   %s\nFeedback: %s\n", a.Grades(), a.Feedback("STUDENT"))
	if failed > 0 {
		return fmt.Errorf("%d of %d submissions could not be graded in full; see FAIL above", failed, len(class.Students))
	}
	return nil
}
