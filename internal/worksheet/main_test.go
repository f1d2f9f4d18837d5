package worksheet_test

import (
	"flag"
	"testing"
)

// TestMain seeds the property tests. Flags on the command line still win.
func TestMain(m *testing.M) {
	if err := flag.CommandLine.Parse([]string{"-rapid.seed=118", "-rapid.nofailfile"}); err != nil {
		panic(err)
	}
	flag.Parse()
	m.Run()
}
