package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// table turns rows into samples.
type table struct {
	layout
	options Options
	inputs  []int // the chosen columns
	label   int

	set       Set
	numbers   []float64 // the inputs of all the samples, end to end
	labels    labels
	marks     marks           // how the numbers are written
	ambiguous map[marks]error // the first number like 1.234, and the first like 1,234
}

func readTable(text string, o Options) (Set, error) {
	l, err := findLayout(text, o)
	if err != nil {
		return Set{}, err
	}
	t := table{layout: l, options: o, labels: newLabels(o.Positive), ambiguous: map[marks]error{}}
	if t.inputs, t.label, err = l.choose(o); err != nil {
		return Set{}, err
	}
	most := min(strings.Count(text, "\n"), len(text)/len(l.names)) + 1
	t.set.Samples = make([]perceptron.Sample, 0, most)
	t.numbers = make([]float64, 0, most*len(t.inputs))

	r := rows{text: text, separator: l.separator}
	for r.next() {
		if r.row.line > l.first.line || r.row.line == l.first.line && !l.hasHeader {
			if err := t.addRow(r.row); err != nil {
				return Set{}, err
			}
		}
	}
	if r.err != nil {
		return Set{}, r.err
	}

	if len(t.ambiguous) > 0 && o.Decimal == 0 {
		switch o.Decimal = t.marks.decimal(l.separator); {
		case o.Decimal == 0 && t.ambiguous[ambiguousComma] != nil && t.marks&decimalComma == 0:
			return Set{}, t.ambiguous[ambiguousComma]
		case o.Decimal == 0:
			return Set{}, cmp.Or(t.ambiguous[ambiguousPoint], t.ambiguous[ambiguousComma])
		case t.marks&(groupingPoint|groupingComma) != 0: // some were thousands after all
			return readTable(text, o)
		}
	}
	return t.finish()
}

// addRow adds the row's sample to the set, or notes that it was skipped.
func (t *table) addRow(r row) error {
	// A spreadsheet pads the header out to any remarks beside the table.
	beside := t.hasHeader && t.options.Label != "" && len(r.cells) == len(t.first.cells)
	if r.width() > len(t.names) && !beside {
		return t.misfit(r, "put quotes around a cell that holds the separator, and start the table with a header that names every column")
	}
	missing := -1 // the first chosen column that has no value
	start := len(t.numbers)
	for _, i := range t.inputs {
		if i >= len(r.cells) {
			missing = i
			break
		}
		cell := r.cells[i]
		x, how, ok := parseNumber(cell, t.options.Decimal)
		switch {
		case ok:
			if how&^t.marks != 0 {
				t.noteMarks(how, r, i)
			}
			t.numbers = append(t.numbers, x)
		case isMissingNumber(cell):
			if missing < 0 {
				missing = i
			}
		default:
			return t.notNumber(r, i)
		}
	}
	if missing < 0 && (t.label >= len(r.cells) || t.labels.isMissing(r.cells[t.label])) {
		missing = t.label
	}

	switch {
	case missing >= 0 && t.options.SkipIncomplete:
		t.set.Skipped, t.numbers = append(t.set.Skipped, r.line), t.numbers[:start]
	case missing >= 0:
		return t.errorAt(r, missing, "the value is missing; fill it in, or set SkipIncomplete to leave such rows out")
	case len(r.cells) < len(t.names): // which cell was dropped, nothing shows
		return t.misfit(r, "keep the separator of an empty cell")
	default:
		t.set.Samples = append(t.set.Samples, perceptron.Sample{U: slices.Clip(t.numbers[start:]), D: t.labels.add(r.cells[t.label])})
	}
	return nil
}

func (t *table) noteMarks(how marks, r row, column int) {
	t.marks |= how
	if how == ambiguousPoint || how == ambiguousComma {
		point, _, _ := parseNumber(r.cells[column], '.')
		comma, _, _ := parseNumber(r.cells[column], ',')
		t.ambiguous[how] = t.errorAt(r, column, "%q is ambiguous; set Decimal to '.' if it means %v, or to ',' if it means %v", r.cells[column], point, comma)
	}
}

// finish checks the labels as a whole, and fills in the names.
func (t *table) finish() (Set, error) {
	switch {
	case len(t.set.Samples) == 0 && len(t.set.Skipped) > 0:
		return Set{}, errors.New("every row is incomplete; fill in the values, or set Inputs and Label to columns that have them")
	case len(t.set.Samples) == 0:
		return Set{}, fmt.Errorf("there are no rows below the header on line %d; add one for each sample", t.first.line)
	case !t.hasHeader && t.labels.firstIsOdd():
		return Set{}, fmt.Errorf("line %d may be a header or a sample, as no other row has the label %q; start the file with a header of words",
			t.first.line, t.labels.seen[0].name)
	}
	var err error
	if t.set.Positive, t.set.Negative, err = t.labels.split(); err != nil {
		return Set{}, fmt.Errorf("column %q: %w", t.names[t.label], err)
	}
	t.set.Label = t.names[t.label]
	for _, i := range t.inputs {
		t.set.Inputs = append(t.set.Inputs, t.names[i])
	}
	return t.set, nil
}

func (t *table) errorAt(r row, column int, format string, args ...any) error {
	return fmt.Errorf("line %d, column %q: %s", r.line, t.names[column], fmt.Sprintf(format, args...))
}

func (t *table) notNumber(r row, column int) error {
	remedy := "write a number there, or set Inputs to the columns that hold numbers and Label to the one with labels"
	switch {
	case r.line == t.first.line:
		remedy = "write a number there or, if a title or the header has a number in it, set Label to the name of the labels' column"
	case t.hasHeader && slices.Equal(r.cells, t.first.cells):
		remedy = "delete this line, which repeats the header"
	case !slices.ContainsFunc(r.cells, isNumber):
		remedy = "write a plain number there, delete the line if it holds units or a remark or, if it is the header, set Label to the name of the labels' column"
	}
	return t.errorAt(r, column, "%.40q is not a number; %s", r.cells[column], remedy)
}

func (t *table) misfit(r row, remedy string) error {
	return fmt.Errorf("line %d has %s but the table that starts on line %d has %s; %s",
		r.line, count(len(r.cells), "cell"), t.first.line, count(len(t.names), "column"), remedy)
}
