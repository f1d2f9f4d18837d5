package worksheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

const separators = "\t;,"

// usualHeadings are those of the columns that hold a name, or a part of one.
var usualHeadings = []string{
	"name", "names", "full name", "student name", "student", "students",
	"first name", "given name", "middle name", "last name", "family name", "surname",
	"фио", "фамилия", "имя", "отчество", "студент", "студенты",
}

// A header is the line of a table that names its columns.
type header struct {
	line      int // counted from 1
	separator rune
	cells     []string
	chosen    []int // the columns that make up a name
}

// findHeader looks for the first line that has all the headings or, if none is
// given, any of the usual ones.
func findHeader(lines, headings []string) (header, bool) {
	for i, line := range lines {
		for _, separator := range separators {
			cells, _ := newReader(line, separator).Read() // a line that does not parse is no header
			if chosen := choose(cells, headings); len(chosen) > 0 {
				return header{i + 1, separator, cells, chosen}, true
			}
		}
		// Further down, a usual heading is more likely a part of someone's name.
		if len(headings) == 0 && len(filled(lines[:i+1])) >= 5 {
			break
		}
	}
	return header{}, false
}

func choose(cells, headings []string) (chosen []int) {
	called := func(a string) func(string) bool {
		return func(b string) bool { return letters(a) == letters(b) }
	}
	for _, heading := range headings {
		k := slices.IndexFunc(cells, called(heading))
		if k < 0 {
			return nil
		}
		chosen = append(chosen, k)
	}
	for k, cell := range cells {
		if len(headings) == 0 && slices.ContainsFunc(usualHeadings, called(cell)) {
			chosen = append(chosen, k)
		}
	}
	return chosen
}

// letters makes "First name", "first_name" and "FirstName" the same.
func letters(heading string) string {
	return strings.NewReplacer(" ", "", "_", "", "-", "", ".", "", ":", "").Replace(strings.ToLower(tidy(heading)))
}

func (h header) String() string {
	return fmt.Sprintf("The names are those under %q, below line %d.", h.pick(h.cells), h.line)
}

// pick returns a row's cells in the chosen columns, without the empty ones.
func (h header) pick(row []string) []string {
	var cells []string
	for _, k := range h.chosen {
		if k < len(row) {
			cells = append(cells, row[k])
		}
	}
	return filled(cells)
}

// entries returns the names below the header.
func (h header) entries(lines []string) (entries []entry, err error) {
	if len(h.cells) == 1 { // so a comma is part of a name
		return plainEntries(lines, h.line)
	}
	rows := newReader(strings.Repeat("\n", h.line)+strings.Join(lines[h.line:], "\n"), h.separator)
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w; put the whole cell in quotes, and double any quote inside it", err)
		}
		line, _ := rows.FieldPos(0)
		switch name := strings.Join(h.pick(row), " "); {
		case len(filled(row)) == 0:
		case len(filled(row[min(len(row), len(h.cells)):])) > 0:
			return nil, fmt.Errorf("line %d has more cells than the header on line %d; put quotes around a cell that holds %q", line, h.line, h.separator)
		case name == "":
			return nil, fmt.Errorf("line %d has no name under %q; fill it in, or delete the line", line, h.pick(h.cells))
		default:
			entries = append(entries, entry{line, name})
		}
	}
}

// plainEntries takes each line after the first few as a name, commas and all.
func plainEntries(lines []string, skip int) (entries []entry, err error) {
	wide := 0 // lines of three cells or more
	for i := skip; i < len(lines); i++ {
		name := tidy(strings.Trim(tidy(lines[i]), separators+" "))
		most := 0
		for _, separator := range separators {
			cells, err := newReader(strings.TrimSpace(lines[i]), separator).Read()
			if err == nil && len(filled(cells)) > most {
				most = len(filled(cells))
				if strings.Contains(name, `"`) { // a spreadsheet's, since the line parses
					name = strings.Join(filled(cells), " ")
				}
			}
		}
		if name == "" || name == `""` {
			continue
		}
		if entries = append(entries, entry{i + 1, name}); most > 2 {
			wide++
		}
	}
	if wide > 1 && 2*wide > len(entries) {
		return nil, errors.New(`this is a table, and no column is headed "Name"; add a header, or give the heading of the names with --column`)
	}
	return entries, nil
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

// filled returns the cells that hold something, tidied.
func filled(cells []string) (kept []string) {
	for _, cell := range cells {
		if cell = tidy(cell); strings.Trim(cell, separators+" ") != "" {
			kept = append(kept, cell)
		}
	}
	return kept
}

// tidy leaves one space between words, and none around them.
func tidy(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
