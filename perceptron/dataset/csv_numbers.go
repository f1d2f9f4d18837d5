package dataset

import (
	"math"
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
	digits, sign := cutSign(cell)
	whole, length, at := int64(0), 0, -1 // the digits as a whole number, their count, and the only mark
	for i := range len(digits) {
		switch c := digits[i]; {
		case c-'0' <= 9:
			whole, length = 10*whole+int64(c-'0'), length+1
		case (c == '.' || c == ',') && at < 0:
			at, how = i, pointOrComma(rune(c), decimalPoint)
		case strings.IndexByte("eE+-", c) < 0:
			return parseTypeset(cell, decimal)
		}
	}
	places := 0
	if at >= 0 {
		places = length - at
	}
	// Exponents and long numbers are left to ParseFloat, which is slower.
	if others := len(digits) - length; length == 0 || length > 15 || others > min(at+1, 1) {
		x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		return x + 0, how, err == nil // −0 + 0 is 0
	}
	if places == 3 && startsGroups(digits[:at]) {
		mark := rune(digits[at])
		if how = pointOrComma(mark, ambiguousPoint); decimal != 0 && decimal != mark {
			places = 0
		}
	}
	// Both numbers are exact in a float64, so their quotient is rounded as ParseFloat would.
	return sign*float64(whole)/math.Pow10(places) + 0, how, true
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

func cutSign(text string) (rest string, sign float64) {
	if rest, found := strings.CutPrefix(text, "-"); found {
		return rest, -1
	}
	return strings.TrimPrefix(text, "+"), 1
}

// startsGroups reports whether digits could stand before the first thousands mark.
func startsGroups(digits string) bool {
	return digits != "" && len(digits) <= 3 && digits[0] != '0'
}

// isGrouped reports whether text is a whole number with gap between its thousands.
func isGrouped(text string, gap rune) bool {
	text, _ = cutSign(text)
	first, rest, _ := strings.Cut(text, string(gap))
	if !isDigits(first) || !startsGroups(first) {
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
