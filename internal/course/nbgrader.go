package course

import (
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"

	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/process"
)

// Package is what the lab must have installed.
const Package = "nbgrader>=0.9.5,<0.10"

//go:embed plugins/*.py
var plugins embed.FS

// nbgrader calls alembic by name to make a gradebook. The environment's own bin
// folder stays off PATH, where every kernel would find gopls and start it.
const alembic = "#!/bin/sh\nexec \"$PERCEPTRONLAB_PYTHON\" -m alembic \"$@\"\n"

// nbgrader runs one of nbgrader's commands in the course. Settings given here
// prevail over the course's own nbgrader_config.py, if it has one.
func (a Assignment) nbgrader(ctx context.Context, l *lab.Lab, command string, args ...string) error {
	root, err := filepath.Abs(a.Course)
	if err != nil {
		return err
	}
	// A kernel that has to be killed leaves its files in here.
	temp, err := os.MkdirTemp("", "perceptronlab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	if err := os.CopyFS(temp, plugins); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(temp, "plugins", "alembic"), []byte(alembic), 0o700); err != nil {
		return err
	}
	cmd := l.Command(ctx, "nbgrader", append([]string{
		command, "--log-level=ERROR",
		"--CourseDirectory.root=" + root,
		// Several students are graded at once, and take turns to write.
		"--CourseDirectory.db_url=sqlite:///gradebook.db?timeout=120",
	}, args...)...)
	cmd.Dir = root
	cmd.Env = append(cmd.Env,
		"TMPDIR="+temp,
		"PATH="+filepath.Join(temp, "plugins")+string(os.PathListSeparator)+os.Getenv("PATH"),
		"PERCEPTRONLAB_PYTHON="+filepath.Join(l.Jupyter.Bin, "python"),
		"PYTHONPATH="+filepath.Join(temp, "plugins"),
		"PERCEPTRONLAB_VERDICTS="+filepath.Join(temp, "verdicts"),
	)
	if err := process.Run(cmd); err != nil {
		return fmt.Errorf("nbgrader %s failed: %w", command, err)
	}
	return nil
}

// each repeats a flag for every value, which is how nbgrader takes a list.
func each(flag string, values ...string) []string {
	args := make([]string, len(values))
	for i, value := range values {
		args[i] = flag + "=" + value
	}
	return args
}
