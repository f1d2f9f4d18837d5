// Package course turns notebooks with exercise tags into nbgrader assignments,
// and has nbgrader grade what students hand in.
package course

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/perceptron-lab/perceptronlab/internal/cache"
)

// An Assignment is one name in a course folder, which has nbgrader's layout.
type Assignment struct {
	Course string // as the user gave it
	Name   string
}

// patterns are the characters that nbgrader reads as wildcards in a path.
const patterns = "*?["

// New returns the assignment, if nbgrader can work with its name and folder.
func New(course, name string) (Assignment, error) {
	a := Assignment{course, name}
	if course == "" {
		return a, errors.New("name the course's folder with --course DIR")
	}
	if name == "" || name != strings.TrimSpace(name) || strings.ContainsAny(name, patterns+`/\+`) || strings.ContainsAny(name[:1], ".-") {
		return a, fmt.Errorf("%q cannot name an assignment; use letters, digits and hyphens, as in week-1", name)
	}
	root, err := filepath.Abs(course)
	if err == nil && strings.ContainsAny(root, patterns) {
		err = fmt.Errorf("nbgrader cannot work in %s; choose a folder whose path has none of %s", root, patterns)
	}
	return a, err
}

// Source is the instructor's version, with the solutions.
func (a Assignment) Source() string { return filepath.Join(a.Course, "source", a.Name) }

// Release is the folder to hand out.
func (a Assignment) Release() string { return filepath.Join(a.Course, "release", a.Name) }

// Submitted is the folder for a student's work.
func (a Assignment) Submitted(student string) string {
	return filepath.Join(a.Course, "submitted", student, a.Name)
}

// Feedback is the folder of a student's feedback pages.
func (a Assignment) Feedback(student string) string {
	return filepath.Join(a.Course, "feedback", student, a.Name)
}

// Grades is the table of all the course's grades.
func (a Assignment) Grades() string { return filepath.Join(a.Course, "grades.csv") }

// staging is the folder in the course where a command prepares nbgrader's input.
const staging = ".staging"

// hold waits for any other command on the course to end, and keeps the staging
// folder for this one until done is called.
func (a Assignment) hold(ctx context.Context) (done func(), err error) {
	if err := os.MkdirAll(a.Course, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the course's folder (%w); choose another with --course", err)
	}
	dir := filepath.Join(a.Course, staging)
	unlock, err := cache.Lock(ctx, dir)
	if err != nil {
		return nil, err
	}
	if err := os.RemoveAll(dir); err != nil {
		unlock()
		return nil, err
	}
	return func() {
		os.RemoveAll(dir)
		unlock()
	}, nil
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
