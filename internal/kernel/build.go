package kernel

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/perceptron-lab/perceptronlab/internal/pack"
	"github.com/perceptron-lab/perceptronlab/internal/process"
)

// goTool is the Go toolchain that builds the kernel and the cells.
type goTool struct {
	root, version string
}

// findGo asks from inside the module, where an older Go hands over to the
// version that go.mod requires.
func findGo(ctx context.Context, module string) (goTool, error) {
	cmd := process.Command(ctx, "go", "env", "GOROOT", "GOVERSION")
	cmd.Dir, cmd.Env = module, append(cmd.Env, "GOWORK=off")
	out, err := process.Output(cmd)
	if err != nil {
		return goTool{}, fmt.Errorf("every cell is compiled by Go; install Go 1.26 or later and put it on PATH\n%w", err)
	}
	root, version, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	return goTool{root, version}, nil
}

// env is what every build for the kernel adds to the environment.
func (k *Kernel) env() []string {
	return []string{
		// Debugging information is half of the linker's work, and panics do without it.
		"GOFLAGS=-buildvcs=false '-ldflags=-s -w'",
		"CGO_ENABLED=0",
		"GOGC=off",
		"GOMEMLIMIT=512MiB",
		// The user's own settings may be meant for other work.
		"GOTOOLCHAIN=local", "GO111MODULE=on", "GOWORK=auto", "GOOS=", "GOARCH=", "GOROOT=" + k.goTool.root,
	}
}

func (k *Kernel) goCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := process.Command(ctx, filepath.Join(k.goTool.root, "bin", "go"), args...)
	cmd.Dir, cmd.Env = dir, append(cmd.Env, k.env()...)
	return cmd
}

// buildTools builds the programs that go.mod pins: gonb and goimports.
func (k *Kernel) buildTools(ctx context.Context) error {
	cmd := k.goCommand(ctx, k.module, "install", "tool")
	cmd.Env = append(cmd.Env, "GOWORK=off", "GOBIN="+k.tools)
	if err := process.Run(cmd); err != nil {
		return fmt.Errorf("cannot build the Go kernel; the first start needs the network to fetch Go modules\n%w", err)
	}
	return nil
}

// Warm downloads and compiles all that cells import, in a workspace like the
// one that GoNB makes, so that the first cell finds it in Go's build cache.
func (k *Kernel) Warm(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "perceptronlab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	build := []string{"build"}
	for _, folder := range []string{"perceptron", "plotting", "notebooks/exercise"} {
		build = append(build, pack.Module+"/"+folder+"/...")
	}
	for _, args := range [][]string{{"mod", "init", "cell"}, {"work", "init", k.workPath(), "."}, build} {
		if err := process.Run(k.goCommand(ctx, dir, args...)); err != nil {
			return fmt.Errorf("cannot compile the Go packages in %s\n%w", k.module, err)
		}
	}
	return nil
}
