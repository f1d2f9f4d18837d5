package course

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// A Class is an assignment's lessons and the students who handed them in.
type Class struct {
	Students []string
	Absent   []string // have a folder in submitted, but not for this assignment

	assignment Assignment
	lessons    []Lesson
}

// A Report says what the instructor should know of one student's submission.
type Report struct {
	Student string
	Notes   []string
	Err     error // why some or all of it could not be graded
}

// Class finds what there is to grade.
func (a Assignment) Class() (*Class, error) {
	c := &Class{assignment: a}
	for _, name := range notebook.In(a.Source()) {
		l, err := readLesson(filepath.Join(a.Source(), name))
		if err != nil {
			return nil, err
		}
		c.lessons = append(c.lessons, l)
	}
	if Points(c.lessons) == 0 {
		return nil, fmt.Errorf("%s has no assignment %s; check both names, or make it with assign", a.Course, a.Name)
	}
	if _, err := os.Stat(filepath.Join(a.Course, "gradebook.db")); err != nil {
		return nil, fmt.Errorf("%s has no gradebook.db; restore it, or run assign again to start a new one", a.Course)
	}
	entries, _ := os.ReadDir(filepath.Join(a.Course, "submitted")) // then there are no students
	for _, entry := range entries {
		switch info, err := os.Stat(a.Submitted(entry.Name())); {
		case strings.HasPrefix(entry.Name(), "."):
		case err == nil && info.IsDir():
			c.Students = append(c.Students, entry.Name())
		default:
			c.Absent = append(c.Absent, entry.Name())
		}
	}
	if len(c.Students) == 0 {
		return nil, fmt.Errorf("nothing has been handed in; put each student's notebooks in %s", a.Submitted("STUDENT"))
	}
	return c, nil
}

// Grade grades every submission anew, reporting on one at a time, and then
// writes the feedback and the grades. It only reads the submissions, and
// nbgrader keeps the grades that were given by hand.
func (c *Class) Grade(ctx context.Context, in *lab.Lab, report func(Report)) error {
	a := c.assignment
	done, err := a.hold(ctx)
	if err != nil {
		return err
	}
	defer done()
	var (
		group     errgroup.Group
		reporting sync.Mutex
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, student := range c.Students {
		group.Go(func() error {
			r := Report{Student: student}
			if ctx.Err() == nil {
				r.Notes, r.Err = c.autograde(ctx, in, student, filepath.Join(staging, strconv.Itoa(i)))
			}
			reporting.Lock()
			defer reporting.Unlock()
			if ctx.Err() == nil {
				report(r)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	group.Go(func() error {
		return a.nbgrader(ctx, in, "export", "--exporter=perceptronlab_grades.SpreadsheetExport", "--to="+filepath.Base(a.Grades()))
	})
	group.Go(func() error { return a.nbgrader(ctx, in, "generate_feedback", "--force", "--assignment="+a.Name) })
	return group.Wait()
}

// autograde grades one student. It merges their work with the lessons in a
// folder of the course, which nbgrader then takes for the submitted one.
func (c *Class) autograde(ctx context.Context, in *lab.Lab, student, folder string) (notes []string, err error) {
	a := c.assignment
	if strings.Contains(student, "[") {
		return nil, errors.New("nbgrader cannot grade a name with a square bracket; rename the student's folder")
	}
	handedIn, err := readSubmission(a.Submitted(student))
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(a.Course, folder, student, a.Name)
	var problems []error
	for _, l := range c.lessons {
		if len(l.exercises) == 0 {
			delete(handedIn, l.name())
			continue
		}
		work, name, err := handedIn.take(l, c.lessons)
		if err != nil {
			problems, work = append(problems, err), notebook.New()
		} else if name != l.name() {
			notes = append(notes, fmt.Sprintf("graded %s as %s", name, l.name()))
		}
		merged := l.merge(work)
		if err != nil {
			merged.Cells = slices.Insert(merged.Cells, 0, notebook.Markdown("**This notebook was missing from the submission, or could not be read.**"))
		}
		if err := errors.Join(os.MkdirAll(dir, 0o755), merged.Write(filepath.Join(dir, l.name()))); err != nil {
			return notes, err
		}
	}
	for _, name := range handedIn.names() {
		notes = append(notes, "did not grade "+name)
	}
	// nbgrader's own exchange records when the work came in.
	if stamp, err := os.ReadFile(filepath.Join(a.Submitted(student), "timestamp.txt")); err == nil {
		problems = append(problems, writeFile(filepath.Join(dir, "timestamp.txt"), stamp))
	}
	return notes, errors.Join(append(problems, a.nbgrader(ctx, in, "autograde", append(
		each("--Autograde.autograde_preprocessors",
			"perceptronlab_checks.RunChecks",
			"nbgrader.preprocessors.LimitOutput",
			"nbgrader.preprocessors.SaveAutoGrades",
			"nbgrader.preprocessors.AssignLatePenalties",
			"nbgrader.preprocessors.CheckCellMetadata",
		),
		"--force", "--CourseDirectory.submitted_directory="+folder, "--assignment="+a.Name,
	)...))...)
}
