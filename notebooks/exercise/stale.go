package exercise

import (
	"io"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// When a cell fails to compile, GoNB keeps the declarations that it had before,
// and a check would judge old code. The kernel's log tells when that is so.

// kernelLog returns the log of the kernel that runs this cell, or "" if it keeps none.
func kernelLog() string {
	file, err := os.Open(os.Getenv("PERCEPTRONLAB_KERNEL_LOG"))
	if err != nil {
		return ""
	}
	defer file.Close()
	log, _ := io.ReadAll(io.NewSectionReader(file, 0, math.MaxInt64)) // from the start, even if the position is shared
	return string(log)
}

// staleAnswer returns a name that the running cell uses, and whose latest
// declaration was in a cell that failed to compile; or "" if there is none.
func staleAnswer(log string) string {
	var (
		quoted      = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
		declaration = regexp.MustCompile(`^(?:func|var|const|type)\s+([\pL_][\pL\pN_]*)`)
		word        = regexp.MustCompile(`\.?[\pL_][\pL\pN_]*`)
	)
	stale := map[string]bool{}
	var cell []string
	note := func(failed bool) {
		for _, line := range cell {
			if match := declaration.FindStringSubmatch(line); match != nil {
				stale[match[1]] = failed
			}
		}
	}
	for entry := range strings.Lines(log) {
		_, message, _ := strings.Cut(entry, "] ")
		if _, lines, found := strings.Cut(message, `ExecuteCell: [`); found {
			cell = quoted.FindAllString(lines, -1)
			for i := range cell {
				cell[i], _ = strconv.Unquote(cell[i]) // GoNB wrote it with %q
			}
			note(false)
		} else if strings.Contains(message, "goexec.ExecuteCell() failed to") {
			note(true)
		}
	}
	for _, line := range cell {
		code, _, _ := strings.Cut(quoted.ReplaceAllString(line, ""), "//")
		for _, name := range word.FindAllString(code, -1) {
			if stale[name] {
				return name
			}
		}
	}
	return ""
}
