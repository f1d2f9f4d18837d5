//go:build unix

// Janitor clears up after one kernel, however that ends.
//
// GoNB outlives a Jupyter that is killed, and when it is stopped at a bad moment
// it leaves gopls, a running cell or its scratch folder behind. The janitor waits
// until either of the two has gone, and then removes all of these.
//
// Usage: janitor KERNEL_PID JUPYTER_PID SCRATCH_FOLDER, as a child of the kernel.
// It imports only the standard library: the kernel builds it from an embedded copy.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"syscall"
	"time"
)

func main() {
	var kernel, jupyter int
	if _, err := fmt.Sscan(os.Args[1]+" "+os.Args[2], &kernel, &jupyter); err != nil {
		log.Fatal(err)
	}
	// Out of the way of the signals that Jupyter sends to the kernel's group.
	if _, err := syscall.Setsid(); err != nil {
		log.Fatal(err)
	}
	for os.Getppid() == kernel && !errors.Is(syscall.Kill(jupyter, 0), syscall.ESRCH) {
		time.Sleep(50 * time.Millisecond)
	}
	// Jupyter gives the kernel a session, in which gopls has a group of its own.
	// Both calls fail if nothing is left.
	_ = syscall.Kill(-kernel, syscall.SIGKILL)
	_ = exec.Command("pkill", "-KILL", "-s", os.Args[1]).Run()
	os.RemoveAll(os.Args[3])
}
