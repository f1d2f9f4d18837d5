package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/perceptron-lab/perceptronlab/internal/course"
)

func assignCommand(files fs.FS) *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "assign --course DIR NAME notebook...",
		Short: "Make an nbgrader assignment from notebooks",
		Long: "Writes the notebooks, without solutions or outputs, and the files that they read into DIR/release/NAME.\n" +
			"Each exercise is worth one point.",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("give a name and at least one notebook, as in: assign --course my-course week-1 notebooks/01-neuron.ipynb")
			}
			a, err := course.New(dir, args[0])
			if err != nil {
				return err
			}
			lessons, err := a.Lessons(args[1:])
			if err != nil {
				return err
			}
			l, err := openLab(cmd, files, course.Package)
			if err != nil {
				return err
			}
			if err := a.Assign(cmd.Context(), l, lessons, cmd.ErrOrStderr()); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Points:       %d\nHand out:     %s\nCollect into: %s\n", course.Points(lessons), a.Release(), a.Submitted("STUDENT"))
			return nil
		},
	}
	cmd.Flags().StringVar(&dir, "course", "", "keep the course's assignments and grades in `DIR`")
	return cmd
}
