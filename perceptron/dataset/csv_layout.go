package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// layout is how a table lies in its file.
type layout struct {
	separator byte
	first     row      // the header, or else the first row of data
	hasHeader bool     // whether first is the header
	names     []string // of every column
	unused    []bool   // the columns that are not inputs unless asked for
}

// preview is the top of a file, cut at one separator.
type preview struct {
	separator byte
	rows      []row
	err       error // what cut it short
	width     int   // the commonest width above 1
	named     int   // the row that has the names in the options, or −1
	regular   int   // how many rows have that width or more
	numbers   int   // how many cells of a typical row are numbers
}

// findLayout works out the layout from the top of the text.
func findLayout(text string, o Options) (layout, error) {
	// In a tie the comma comes last, as it may be a decimal comma.
	best := slices.MaxFunc([]preview{newPreview(text, '\t', o), newPreview(text, ';', o), newPreview(text, ',', o)},
		func(a, b preview) int {
			return cmp.Or(cmp.Compare(min(a.named, 0), min(b.named, 0)), a.numbers-b.numbers, a.regular-b.regular)
		})
	if 2*best.regular < len(best.rows) && best.numbers == 0 && best.named < 0 { // spaces also occur within cells, so they come last of all
		if spaced := newPreview(text, ' ', o); spaced.numbers > 0 {
			best = spaced
		}
	}
	switch {
	case best.regular == 0 && best.err != nil:
		return layout{}, best.err
	case len(best.rows) == 0:
		return layout{}, errors.New("the file is empty; save the table in it, one sample to a row")
	case best.regular == 0:
		return layout{}, errors.New("there is only one column; give the inputs and the label, separated by commas, semicolons or tabs")
	}

	start, hasHeader := best.start()
	l := layout{separator: best.separator, first: best.rows[start], hasHeader: hasHeader}
	width := l.first.width()
	if !hasHeader {
		width = best.width
	}
	for i := range width {
		name, unused := fmt.Sprint("column ", i+1), false
		if hasHeader && l.first.cells[i] != "" {
			name = strings.Clone(strings.Join(strings.Fields(l.first.cells[i]), " "))
		} else {
			// pandas and R write the row numbers in a first column with no name.
			unused = hasHeader && i == 0 || best.occurs(start, i, func(cell string) bool { return cell != "" }) == 0
		}
		l.names, l.unused = append(l.names, name), append(l.unused, unused)
	}
	return l, nil
}

func newPreview(text string, separator byte, o Options) preview {
	const length = 200
	p, widths, numbers := preview{separator: separator, named: -1}, map[int]int{}, []int(nil)
	r := rows{text: text, separator: separator}
	for len(p.rows) < length && r.next() {
		p.rows = append(p.rows, row{r.row.line, slices.Clone(r.row.cells)})
		numbers = append(numbers, tally(r.row.cells, isNumber))
		if width := r.row.width(); width > 1 {
			if widths[width]++; widths[width] >= widths[p.width] {
				p.width = width
			}
		}
	}
	if p.err = r.err; p.width == 0 {
		return p
	}
	slices.Sort(numbers)
	p.numbers = numbers[len(numbers)/2]
	p.regular = tally(p.rows, func(r row) bool { return len(r.cells) >= p.width })
	names := slices.DeleteFunc(append([]string{o.Label}, o.Inputs...), func(name string) bool { return name == "" })
	if tally(names, isNumber) < len(names) {
		p.named = slices.IndexFunc(p.rows, func(r row) bool { return r.width() >= p.width && p.hasNames(r, names) })
	}
	return p
}

// start returns the row at which the table starts, below any title, and whether
// that row is a header.
func (p preview) start() (start int, isHeader bool) {
	if p.named >= 0 {
		return p.named, true
	}
	if len(p.rows) > 1 && p.rows[0].startsWith("", "0") && p.rows[1].startsWith("0") {
		return 0, true // pandas numbers both the rows and the columns from 0
	}
	// The header is the fullest row of words above the first row that is like the data.
	most := 0
	for k, r := range p.rows {
		if slices.ContainsFunc(r.cells, isNumber) {
			if r.width() >= p.width && tally(r.cells, isNumber)+tally(r.cells[:r.width()], isMissingNumber) >= p.numbers {
				break
			}
			continue
		}
		words := len(r.cells) - tally(r.cells, isMissingNumber)
		fullness := 2 * min(words, p.width)
		if r.width() == p.width {
			fullness++
		}
		if words > 1 && fullness > most {
			start, most = k, fullness
		}
	}
	if most > 0 {
		return start, true
	}
	return slices.IndexFunc(p.rows, func(r row) bool { return r.width() > 1 || isNumber(r.cells[0]) }), false
}

// hasNames reports whether r holds all the names, and not as labels of data.
func (p preview) hasNames(r row, names []string) bool {
	columns, likeData := columnsByName(r.cells), slices.ContainsFunc(r.cells, isNumber)
	for _, name := range names {
		found := columns[fold(name)]
		if len(found) == 0 || likeData && !isNumber(name) && p.occurs(0, found[0], func(cell string) bool { return fold(cell) == fold(name) }) > 1 {
			return false
		}
	}
	return true
}

// occurs counts the cells of a column, from row k down, that pass the test.
func (p preview) occurs(k, column int, test func(string) bool) int {
	return tally(p.rows[k:], func(r row) bool { return column < len(r.cells) && test(r.cells[column]) })
}

// choose returns the columns of the inputs and of the label.
func (l layout) choose(o Options) (inputs []int, label int, err error) {
	columns := columnsByName(l.names)
	find := func(name string) (int, error) {
		switch found := columns[fold(name)]; len(found) {
		case 0:
			return 0, fmt.Errorf("there is no column %q; choose from %s", name, list(l.names))
		case 1:
			return found[0], nil
		default:
			return 0, fmt.Errorf("columns %d and %d are both called %q; rename one", found[0]+1, found[1]+1, name)
		}
	}

	label = len(l.names) - 1
	if o.Label != "" {
		if label, err = find(o.Label); err != nil {
			return nil, 0, err
		}
	}
	for _, name := range o.Inputs {
		i, err := find(name)
		if err != nil {
			return nil, 0, err
		}
		if i == label {
			return nil, 0, fmt.Errorf("%q is the label, so it cannot be an input; take it out of Inputs, or set Label to another column", name)
		}
		inputs = append(inputs, i)
	}
	for i, unused := range l.unused {
		if len(o.Inputs) == 0 && i != label && !unused {
			inputs = append(inputs, i)
		}
	}
	if len(inputs) == 0 {
		return nil, 0, fmt.Errorf("there is no input beside the label %q; add a column of numbers, with a name", l.names[label])
	}
	return inputs, label, nil
}

func columnsByName(names []string) map[string][]int {
	columns := map[string][]int{}
	for i, name := range names {
		columns[fold(name)] = append(columns[fold(name)], i)
	}
	return columns
}

// tally counts the items that pass the test.
func tally[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
