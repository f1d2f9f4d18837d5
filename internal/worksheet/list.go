package worksheet

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of a list.
const (
	maxBytes    = 1 << 20
	maxStudents = 1000
	maxName     = 100 // characters
)

// A List is the names of a class, all different.
type List struct {
	Names []string
	Notes []string // on how the file was read, for the instructor to check
}

// An entry is a name as the file has it.
type entry struct {
	line int
	name string
}

// ReadList reads a file with a name on each line, or a table with a header. Of
// a table it reads the given columns, or else those that are called as names
// usually are.
func ReadList(path string, columns []string) (List, error) {
	text, err := readText(path)
	if err != nil {
		return List{}, err
	}
	list, err := parseList(text, columns)
	if err != nil {
		return List{}, fmt.Errorf("%s: %w", path, err)
	}
	return list, nil
}

func readText(path string) (string, error) {
	file, err := os.Open(path)
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	}
	switch text := string(data); {
	case err != nil:
		return "", fmt.Errorf("%w; give the path of a text file with a name on each line", err)
	case len(text) > maxBytes:
		return "", fmt.Errorf("%s is larger than 1 MiB; save only the column of names, as text", path)
	case !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\uFFFD"):
		return "", fmt.Errorf(`%s is not UTF-8 text; save it as UTF-8 (in a spreadsheet, as "CSV UTF-8")`, path)
	default:
		return invisible.Replace(text), nil
	}
}

// invisible evens out line ends, and drops what comes along unseen with pasted text.
var invisible = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "", "\u200B", "", "\x1A", "")

func parseList(text string, columns []string) (list List, err error) {
	var entries []entry
	lines := strings.Split(text, "\n")
	if h, found := findHeader(lines, columns); found {
		list.Notes = append(list.Notes, h.String())
		entries, err = h.entries(lines)
	} else if len(columns) > 0 {
		err = fmt.Errorf("no line has the headings %q; give --column the heading as the file has it", columns)
	} else {
		entries, err = plainEntries(lines, 0)
	}
	switch {
	case err != nil:
		return List{}, err
	case len(entries) == 0:
		return List{}, errors.New("there are no names; write one on each line")
	case len(entries) > maxStudents:
		return List{}, fmt.Errorf("there are %d names; split them into lists of at most %d", len(entries), maxStudents)
	}

	firstLine := map[string]int{}
	for _, e := range entries {
		if utf8.RuneCountInString(e.name) > maxName {
			return List{}, fmt.Errorf("line %d has a name of more than %d characters; shorten it, or put each name on a line of its own", e.line, maxName)
		}
		name := e.name
		for n := 2; firstLine[identity(name)] != 0; n++ {
			name = fmt.Sprintf("%s (%d)", e.name, n)
		}
		if name != e.name {
			list.Notes = append(list.Notes, fmt.Sprintf("Line %d repeats the name on line %d, and gets a page of its own as %q.", e.line, firstLine[identity(e.name)], name))
		}
		firstLine[identity(name)], list.Names = e.line, append(list.Names, name)
	}
	return list, nil
}
