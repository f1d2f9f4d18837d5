package dataset

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// row is one record of a table, its cells unquoted and trimmed.
type row struct {
	line  int // where it starts, counted from 1
	cells []string
}

// width returns the number of cells up to the last one that holds something.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

func (r row) startsWith(cells ...string) bool {
	return len(r.cells) >= len(cells) && slices.Equal(r.cells[:len(cells)], cells)
}

// rows cuts text into rows. It follows RFC 4180, and also takes what people type
// and encoding/csv refuses or, with LazyQuotes, runs into the next row: spaces
// around a quoted cell, and quotes within a plain one. If the separator is a
// space, a run of spaces counts as one.
type rows struct {
	text      string // what is still to be read
	separator byte
	lines     int // read so far
	row       row // the current one; next overwrites its cells
	err       error
}

// next moves to the next row that is not empty. It reports false at the end of
// the text, and after an error.
func (r *rows) next() bool {
	for r.text != "" {
		r.lines++
		r.row = row{r.lines, r.row.cells[:0]}
		for more := true; more; {
			if r.separator == ' ' {
				r.text = strings.TrimLeft(r.text, " ")
			}
			cell, quoted := r.quotedCell()
			if r.err != nil {
				return false
			}
			if !quoted {
				cell = r.plainCell()
			}
			r.row.cells = append(r.row.cells, trim(cell))
			if more = r.text != "" && r.text[0] == r.separator; r.text != "" {
				r.text = r.text[1:]
			}
		}
		if width := r.row.width(); width > 0 {
			if r.separator == ' ' {
				r.row.cells = r.row.cells[:width]
			}
			return true
		}
	}
	return false
}

func (r *rows) plainCell() string {
	text, end := r.text, 0
	for end < len(text) && text[end] != r.separator && text[end] != '\n' {
		end++
	}
	r.text = text[end:]
	return text[:end]
}

// quotedCell reads the next cell if quotes enclose the whole of it.
func (r *rows) quotedCell() (cell string, ok bool) {
	text := r.skipSpaces(r.text)
	if text == "" || text[0] != '"' {
		return "", false
	}
	end := 1
	for end < len(text) && (text[end] != '"' || strings.HasPrefix(text[end:], `""`)) {
		if text[end] == '"' {
			end++
		}
		end++
	}
	breaks := strings.Count(text[:end], "\n")
	if end < len(text) {
		if rest := r.skipSpaces(text[end+1:]); rest == "" || rest[0] == r.separator || rest[0] == '\n' {
			r.text, r.lines = rest, r.lines+breaks
			return strings.ReplaceAll(text[1:end], `""`, `"`), true
		}
	}
	if breaks > 0 || end == len(text) {
		r.err = fmt.Errorf(`line %d: a cell opens a quote (") and does not close it; close it or remove it`, r.lines)
	}
	return "", false
}

func (r *rows) skipSpaces(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t') && text[0] != r.separator {
		text = text[1:]
	}
	return text
}

// trim removes spaces and invisible characters from both ends.
func trim(cell string) string {
	if n := len(cell); n > 0 && cell[0]-'!' <= '~'-'!' && cell[n-1]-'!' <= '~'-'!' { // visible ASCII, as most are
		return cell
	}
	return strings.TrimFunc(cell, func(c rune) bool { return unicode.IsSpace(c) || !unicode.IsGraphic(c) })
}

// fold returns the form in which names are compared: lower case, single spaces,
// no quotes around them, and й or é as one character, however it was typed.
func fold(name string) string {
	const quotes = `'"‘’“”„«»`
	name = trim(name)
	if inner := strings.Trim(name, quotes); inner != "" && !strings.HasPrefix(name, inner) && !strings.HasSuffix(name, inner) {
		name = inner
	}
	name = strings.ToLower(strings.ToUpper(name)) // σ and ς have one capital
	return norm.NFC.String(strings.Join(strings.Fields(name), " "))
}
