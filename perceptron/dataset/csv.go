package dataset

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// Options says which columns of a table to read, and how. With the zero value the
// last column is the label, 0/1 or ±1, and the others are the inputs.
//
// Names and labels match whatever their letter case and stray spaces. A column
// without a name is called "column 1", "column 2" and so on.
type Options struct {
	Label    string   // the column of labels
	Positive string   // the label of L1; every other label is L2
	Inputs   []string // the columns u₁ … u_N, in order

	// SkipIncomplete leaves out a row that lacks an input or its label, and notes
	// it in [Set.Skipped]. Otherwise such a row is an error.
	SkipIncomplete bool

	// Decimal is the decimal mark, '.' or ','. It is needed only for a number such
	// as 1,234, and only if the other numbers do not show what it means.
	Decimal rune
}

// Set is a table read as samples.
type Set struct {
	Samples  []perceptron.Sample // in the order of the file
	Inputs   []string            // the names of u₁ … u_N
	Label    string              // the name of the column of labels
	Positive string              // the label of L1
	Negative []string            // the labels of L2
	Skipped  []int               // the lines of the incomplete rows, counted from 1
}

// String sums up what was read, so that a wrong column or a mistyped label shows.
func (s Set) String() string {
	positive := 0
	for _, sample := range s.Samples {
		if sample.D == perceptron.L1 {
			positive++
		}
	}
	text := fmt.Sprintf("%s with %s: %s\nL₁: %d with %s = %s\nL₂: %d", count(len(s.Samples), "sample"),
		count(len(s.Inputs), "input"), list(s.Inputs), positive, s.Label, s.Positive, len(s.Samples)-positive)
	if len(s.Negative) > 0 {
		text += fmt.Sprintf(" with %s = %s", s.Label, list(s.Negative))
	}
	if n := len(s.Skipped); n > 0 {
		text += fmt.Sprintf("\nskipped %s: %s %s", count(n, "incomplete row"), plural(n, "line"), list(s.Skipped))
	}
	return text
}

// The largest file that ReadCSV takes.
const (
	maxBytes = 1 << 30
	maxLines = 20_000_000
)

// ReadCSV reads a table as a spreadsheet saves it or a person types it: cells
// separated by commas, semicolons, tabs or spaces, decimal points or commas, in
// UTF-8 or Excel's UTF-16, with or without a header and a title above it.
// docs/data.md has the details. The file may have up to 1 GiB and 20 million
// lines.
//
// What could be read in two ways is an error, which names the line, the column
// and the remedy.
func ReadCSV(path string, o Options) (Set, error) {
	if o.Decimal != 0 && o.Decimal != '.' && o.Decimal != ',' {
		return Set{}, fmt.Errorf("dataset: Decimal is %q; use '.' or ',', or leave it out", o.Decimal)
	}
	text, err := readText(path)
	if err != nil {
		return Set{}, fmt.Errorf("dataset: %w", err)
	}
	set, err := readTable(text, o)
	if err != nil {
		return Set{}, fmt.Errorf("dataset: %s: %w", path, err)
	}
	return set, nil
}

// readText returns the file's text, with every line ending as "\n".
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		folder, _ := os.Getwd()
		return "", fmt.Errorf("%w; give the file's full path, or its path from %s", err, folder)
	} else if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file; give the path of a saved table", path)
	}
	if info.Size() > maxBytes {
		return "", fmt.Errorf("%s is larger than 1 GiB; save fewer rows or columns", path)
	}

	var decoded strings.Builder
	decoded.Grow(int(info.Size()))
	if _, err := io.Copy(&decoded, transform.NewReader(file, unicode.BOMOverride(transform.Nop))); err != nil {
		return "", err
	}
	text := decoded.String()
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return "", fmt.Errorf(`%s is not UTF-8 text; save it as UTF-8 (in a spreadsheet, as "CSV UTF-8")`, path)
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if strings.Count(text, "\n") > maxLines {
		return "", fmt.Errorf("%s has more than 20 million lines; save fewer rows", path)
	}
	return text, nil
}
