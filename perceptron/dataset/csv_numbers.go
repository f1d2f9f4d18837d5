package dataset

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// marks is a set of ways to write numbers.
type marks uint8

const (
	decimalPoint   marks = 1 << iota // 0.5
	decimalComma                     // 0,5
	groupingPoint                    // 1.234,5
	groupingComma                    // 1,234.5
	ambiguousPoint                   // 1.234
	ambiguousComma                   // 1,234
)

// parseNumber returns the finite number in a cell and the way it is written. The
// mark in 1.234 or 1,234 separates thousands if decimal is the other mark, and is
// otherwise read as a decimal mark.
func parseNumber(cell string, decimal rune) (x float64, how marks, ok bool) {
	at := -1 // of the only mark
	for i := range len(cell) {
		switch c := cell[i]; {
		case c-'0' <= 9, c == '-', c == '+', c == 'e', c == 'E':
		case (c == '.' || c == ',') && at < 0:
			at = i
		default:
			return parseTypeset(cell, decimal)
		}
	}
	if at >= 0 {
		mark := rune(cell[at])
		how = pointOrComma(mark, decimalPoint)
		if len(cell)-at == 4 && isGrouped(cell, mark) {
			how = pointOrComma(mark, ambiguousPoint)
			if decimal != 0 && decimal != mark {
				cell = cell[:at] + cell[at+1:]
			}
		}
		if mark == ',' {
			cell = strings.Replace(cell, ",", ".", 1)
		}
	}
	x, err := strconv.ParseFloat(cell, 64)
	return x + 0, how, err == nil // −0 + 0 is 0
}

// parseTypeset reads a number that has a true minus sign or its thousands apart.
func parseTypeset(cell string, decimal rune) (x float64, how marks, ok bool) {
	for _, minus := range []string{"−", "–"} {
		if rest, found := strings.CutPrefix(cell, minus); found && !strings.ContainsAny(rest, "−–") {
			return parseNumber("-"+rest, decimal)
		}
	}
	at := strings.IndexAny(cell, ".,'’ \u00a0\u2009\u202f")
	if at < 0 {
		return 0, 0, false
	}
	gap, _ := utf8.DecodeRuneInString(cell[at:])
	whole, fraction := cell, "0"
	if end := strings.LastIndexAny(cell, ".,"); end >= 0 && rune(cell[end]) != gap {
		whole, fraction, how = cell[:end], cell[end+1:], pointOrComma(rune(cell[end]), decimalPoint)
	}
	if !isGrouped(whole, gap) || !isDigits(fraction) {
		return 0, 0, false
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(whole, string(gap), "")+"."+fraction, 64)
	return x, how | pointOrComma(gap, groupingPoint), err == nil
}

// isGrouped reports whether text is a whole number with gap between its thousands.
func isGrouped(text string, gap rune) bool {
	first, rest, _ := strings.Cut(strings.TrimLeft(text, "+-"), string(gap))
	if !isDigits(first) || len(first) > 3 || first[0] == '0' {
		return false
	}
	for group := range strings.SplitSeq(rest, string(gap)) {
		if len(group) != 3 || !isDigits(group) {
			return false
		}
	}
	return true
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool { return c < '0' || c > '9' })
}

// pointOrComma returns ifPoint for a point, its twin for a comma, and else nothing.
func pointOrComma(mark rune, ifPoint marks) marks {
	switch mark {
	case '.':
		return ifPoint
	case ',':
		return ifPoint << 1
	}
	return 0
}

// decimal returns the decimal mark that settles a table's ambiguous numbers, going
// by how all its numbers are written, or 0 if they leave a doubt. A mark is taken
// to separate thousands only where another number shows it doing so.
func (m marks) decimal(separator byte) rune {
	point, comma := m&(decimalPoint|groupingComma) != 0, m&(decimalComma|groupingPoint) != 0
	switch {
	case (point || separator == ',') && !comma && (m&ambiguousComma == 0 || m&groupingComma != 0):
		return '.'
	case comma && !point && (m&ambiguousPoint == 0 || m&groupingPoint != 0):
		return ','
	}
	return 0
}

func isNumber(cell string) bool {
	_, _, ok := parseNumber(cell, 0)
	return ok
}

// isMissing reports whether a cell says that there is no value.
func isMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", "н/д", "#н/д":
		return true
	}
	return false
}

// isMissingNumber also knows the words that could be a label, but not a number.
func isMissingNumber(cell string) bool {
	return isMissing(cell) || cell == "-" || cell == "–" || cell == "—" || strings.EqualFold(cell, "none")
}
