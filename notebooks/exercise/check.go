package exercise

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"
)

// An answer may loop for ever, exhaust the stack, exit or print, so Check runs
// the cell's program a second time, and the test runs in that copy alone.
const (
	copyVariable = "PERCEPTRONLAB_CHECK" // tells the copy which call of Check is its own
	timeLimit    = 3 * time.Second
	memoryLimit  = 512 << 20
	printLimit   = 2000 // bytes of the answer's printing that are shown
)

// verdictsVariable names a file while the grade command runs the cell.
const verdictsVariable = "PERCEPTRONLAB_VERDICTS"

var checksSoFar int

// Check runs the test and prints the verdict, then whatever the answer printed,
// and shows a picture where one helps. It returns no matter what the answer does: one
// that takes more than 3 seconds or 512 MB is stopped.
func Check(test Test) {
	checksSoFar++
	switch which := os.Getenv(copyVariable); which {
	case "":
	case strconv.Itoa(checksSoFar):
		_ = gob.NewEncoder(os.NewFile(3, "verdict")).Encode(guard(test)) // if this fails, the original reports no verdict
		os.Exit(0)
	default:
		return
	}

	if name := staleAnswer(kernelLog()); name != "" {
		announce(fmt.Sprintf("Not yet. The cell that declares %s did not compile when it last ran. Fix the error shown under it, run it again, then run this one.", name))
		return
	}
	v, printed := runCopy()
	announce(v.Text)
	if printed != "" {
		fmt.Println("\nYour code printed:\n" + printed)
	}
	v.Picture.show()
}

// announce prints a verdict. For grading it also adds its first line to a file,
// where nothing that an answer prints can be taken for it.
func announce(text string) {
	if file, err := os.OpenFile(os.Getenv(verdictsVariable), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		defer file.Close()
		first, _, _ := strings.Cut(text, "\n")
		fmt.Fprintln(file, first)
	}
	// nbgrader on its own gives the points to any cell with nothing on standard error.
	if os.Getenv("NBGRADER_EXECUTION") != "" && !strings.HasPrefix(text, "Correct") {
		fmt.Fprint(os.Stderr, wrapped(text))
		return
	}
	fmt.Print(wrapped(text))
}

// wrapped ends each line of text, and breaks a long one at spaces, where JupyterLab
// would break it inside a word.
func wrapped(text string) string {
	return regexp.MustCompile(`(?m)(.{1,84})(?: |$)\n?`).ReplaceAllString(text, "$1\n")
}

// guard judges the answer, and gives up on it at the limits.
func guard(test Test) verdict {
	debug.SetGCPercent(100) // the kernel turns the collector off
	debug.SetMaxStack(64 << 20)
	c, done := new(Checker), make(chan verdict)
	go func() { done <- c.judge(test) }()
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	const tick = 20 * time.Millisecond
	for range timeLimit / tick { // counted, not timed, so that a stalled machine costs the answer nothing
		select {
		case v := <-done:
			return v
		case <-time.After(tick):
		}
		if metrics.Read(heap); heap[0].Value.Uint64() > memoryLimit {
			break
		}
	}
	a := c.current()
	return verdict{Text: strings.TrimSpace(fmt.Sprintf("Not yet. %s kept running, so it was stopped. Look for a loop that never ends.\n%s", a.call, a.endless))}
}

// runCopy runs this program again, for the current call of Check.
func runCopy() (v verdict, printed string) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*timeLimit)
	defer cancel()
	var output capped
	err := func() error {
		program, err := os.Executable()
		if err != nil {
			return err
		}
		from, to, err := os.Pipe()
		if err != nil {
			return err
		}
		defer from.Close()
		cmd := exec.CommandContext(ctx, program, os.Args[1:]...)
		cmd.Env = append(os.Environ(), copyVariable+"="+strconv.Itoa(checksSoFar), "GONB_PIPE=") // only this process may draw
		cmd.Stdout, cmd.Stderr, cmd.ExtraFiles, cmd.WaitDelay = &output, &output, []*os.File{to}, time.Second
		err = cmd.Start()
		to.Close()
		if err != nil {
			return err
		}
		if gob.NewDecoder(from).Decode(&v) != nil {
			v.Text = "Not yet. Your answer ended the whole program instead of returning a result."
		}
		_ = cmd.Wait() // the verdict, or its absence, says all
		return nil
	}()
	if err != nil {
		return verdict{Text: fmt.Sprintf("Not yet. The check could not start (%v). Restart the kernel and run the cells again.", err)}, ""
	}
	if output.overflowed {
		return verdict{Text: "Not yet. Your answer calls itself without end. Give it a case in which it returns."}, ""
	}
	return v, strings.TrimRight(strings.ToValidUTF8(string(output.kept), ""), "\n")
}

// capped keeps the start of what is written to it.
type capped struct {
	kept       []byte
	overflowed bool // the Go runtime reported a stack overflow
}

func (c *capped) Write(p []byte) (int, error) {
	c.overflowed = c.overflowed || bytes.Contains(p, []byte("goroutine stack exceeds"))
	if room := printLimit - len(c.kept); room >= len(p) {
		c.kept = append(c.kept, p...)
	} else if room >= 0 {
		c.kept = append(append(c.kept, p[:room]...), "\n… and more"...)
	}
	return len(p), nil
}
