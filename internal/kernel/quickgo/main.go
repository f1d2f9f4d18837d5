// Quickgo stands in for the go command on the kernel's PATH.
//
// For every cell GoNB runs "go build", which spends a third of its time finding
// out that two hundred packages have not changed. Quickgo remembers where they
// are compiled, and calls the compiler and the linker itself. Whatever else it
// is asked, and whatever fails that way, it hands to the real go command.
//
// It imports only the standard library: the kernel builds it from an embedded copy.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
)

func main() {
	args, folder := os.Args[1:], os.Getenv("GONB_TMP_DIR")
	module := filepath.Base(folder)
	binary := filepath.Join(folder, module)
	if here, _ := os.Getwd(); here == folder && askedByGoimports(args) && answerAgain(folder, args) == nil {
		return
	}
	if !slices.Equal(args, []string{"build", "-o", binary}) {
		fail(syscall.Exec(realGo(), append([]string{"go"}, args...), os.Environ()))
	}
	if buildDirectly(binary) == nil {
		return
	}
	output, err := exec.Command(realGo(), args...).CombinedOutput()
	// The name of GoNB's scratch module means nothing to a learner.
	fmt.Fprintf(os.Stderr, "%s", bytes.TrimPrefix(output, []byte("# "+module+"\n")))
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fail(err)
	}
}

func realGo() string { return filepath.Join(os.Getenv("GOROOT"), "bin", "go") }

func fail(err error) {
	fmt.Fprintf(os.Stderr, "cannot run %s (%v); set the kernel up again\n", realGo(), err)
	os.Exit(1)
}
