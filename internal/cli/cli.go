// Package cli is the command line: one file for each command.
package cli

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/pack"
)

// Main runs the command on the embedded files and returns its exit status.
func Main(files fs.FS) int {
	if runtime.GOOS == "windows" {
		fmt.Fprintln(os.Stderr, "perceptronlab: the Go kernel does not run on Windows itself; use WSL, or \"docker compose up\"")
		return 1
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	root := serveCommand(files)
	root.AddCommand(
		kernelCommand(files),
		checkCommand(files),
		refreshCommand(files),
		worksheetsCommand(),
		exportCommand(files),
		assignCommand(files),
		gradeCommand(files),
	)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
	})

	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "perceptronlab: interrupted")
		return 130
	default:
		fmt.Fprintln(os.Stderr, "perceptronlab:", err)
		return 1
	}
}

// openLab sets up the lab for a command that works on notebooks, with any extra
// Python packages that the command needs.
func openLab(cmd *cobra.Command, files fs.FS, extra ...string) (*lab.Lab, error) {
	p, err := pack.Find(cmd.Context(), files)
	if err != nil {
		return nil, err
	}
	return lab.Open(cmd.Context(), cmd.ErrOrStderr(), p, extra...)
}

// printStatus reports on one notebook or student, with any details indented below.
func printStatus(out io.Writer, status, subject string, details ...string) {
	lines := strings.Join(append([]string{subject}, details...), "\n")
	fmt.Fprintf(out, "%-6s%s\n", status, strings.ReplaceAll(lines, "\n", "\n      "))
}
