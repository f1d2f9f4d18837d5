package exercise

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
)

// Test tries an answer, from the simplest case to the hardest. The first failure
// ends it, and the answer is correct if there is none.
type Test func(c *Checker)

// Checker is what a [Test] reports to.
type Checker struct {
	attempt atomic.Pointer[attempt] // read by the watchdog while the answer runs
	picture picture
	remark  string // follows "Correct."
}

// attempt is the call of the answer that is under way.
type attempt struct {
	call    string
	endless string // the likely cause, should it never end
}

// verdict is the outcome of a test.
type verdict struct {
	Text    string
	Picture picture
}

// failure is the panic with which Fail ends a test.
type failure string

// Fail ends the test with "Not yet" and this message.
func (c *Checker) Fail(format string, args ...any) {
	panic(failure(fmt.Sprintf(format, args...)))
}

// Expect fails the test unless got equals want; call says what was tried, as in
// "relu(2)". Numbers, alone or in slices and structs, match to nine digits.
func (c *Checker) Expect(call string, got, want any, known ...KnownMistake) {
	if same(got, want) {
		return
	}
	hint := ""
	if i := slices.IndexFunc(known, func(m KnownMistake) bool { return same(got, m.value) }); i >= 0 {
		hint = named(known[i].cause)
	}
	c.mismatch(call, got, want, hint)
}

func (c *Checker) mismatch(call string, got, want any, hint string) {
	c.Fail("%s gave %s, and it should give %s.%s", call, written(got), written(want), hint)
}

// KnownMistake is a wrong value whose cause is known.
type KnownMistake struct {
	value any
	cause string
}

// Mistake names the cause of a wrong value, in words that complete the sentence
// "This is what you get when …".
func Mistake(value any, cause string) KnownMistake {
	return KnownMistake{value, cause}
}

func named(cause string) string {
	return "\nThis is what you get when " + cause + "."
}

// trying notes the call that is about to be made, in case it panics or never ends.
func (c *Checker) trying(call, endless string) {
	c.attempt.Store(&attempt{call, endless})
}

func (c *Checker) current() attempt {
	if a := c.attempt.Load(); a != nil {
		return *a
	}
	return attempt{call: "Your answer"}
}

// judge runs the test in this process.
func (c *Checker) judge(test Test) (v verdict) {
	defer func() {
		switch cause := recover(); cause := cause.(type) {
		case nil:
		case failure:
			v = verdict{"Not yet. " + string(cause), c.picture}
		default:
			v.Text = fmt.Sprintf("Not yet. %s panicked: %v", c.current().call, cause)
			if cause == "TODO" {
				v.Text = "Not attempted. " + unfinished() + ` still says panic("TODO").` +
					"\nPut your answer in its place, run that cell, and then run this one."
			}
		}
	}()
	test(c)
	if c.remark != "" {
		return verdict{"Correct. " + c.remark, c.picture}
	}
	return verdict{"Correct.", c.picture}
}

// unfinished names the cell's function that is panicking, which may be an earlier
// answer that this one calls.
func unfinished() string {
	for line := range strings.Lines(string(debug.Stack())) {
		if call, ok := strings.CutPrefix(line, "main."); ok {
			name, _, _ := strings.Cut(call, "(")
			return "The function " + name
		}
	}
	return "Your answer"
}
