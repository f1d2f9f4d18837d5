package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// labels sorts a table's labels into the two classes.
type labels struct {
	positive  string            // as the options give it
	seen      []*label          // in order of appearance
	spellings map[string]*label // by every spelling met, and by the folded one
}

type label struct {
	name  string // as first written
	class perceptron.Class
	rows  int
}

func newLabels(positive string) labels {
	return labels{positive: positive, spellings: map[string]*label{}}
}

// add counts a row with the label in cell, and returns its class.
func (l *labels) add(cell string) perceptron.Class {
	found := l.spellings[cell]
	if found == nil {
		folded := foldLabel(cell)
		if found = l.spellings[folded]; found == nil {
			found = &label{name: strings.Clone(cell), class: perceptron.L2}
			if folded == foldLabel(l.positive) || l.positive == "" && folded == "1" {
				found.class = perceptron.L1
			}
			l.seen = append(l.seen, found)
		}
		l.spellings[cell], l.spellings[folded] = found, found
	}
	found.rows++
	return found.class
}

// isMissing is the function of that name, made quick for the labels already met.
// A word such as NA is a label if the options name it as Positive.
func (l *labels) isMissing(cell string) bool {
	return l.spellings[cell] == nil && isMissing(cell) && (cell == "" || fold(cell) != fold(l.positive))
}

// firstIsOdd reports whether the first label is the only one of three or more
// that occurs once, as the name of the column would.
func (l *labels) firstIsOdd() bool {
	return len(l.seen) > 2 && l.seen[0].rows == 1 && tally(l.seen, func(s *label) bool { return s.rows == 1 }) == 1
}

// split returns the label of L1 and those of L2.
func (l *labels) split() (positive string, negative []string, err error) {
	var all []string
	for _, s := range l.seen {
		if all = append(all, s.name); s.class == perceptron.L1 {
			positive = s.name
		} else {
			negative = append(negative, s.name)
		}
	}
	binary := len(negative) == 0 || len(negative) == 1 && slices.Contains([]string{"0", "-1"}, foldLabel(negative[0]))
	switch {
	case l.positive == "" && !binary:
		return "", nil, fmt.Errorf("the labels are %s; set Positive to the one that is L₁, or Label to another column", list(all))
	case l.positive == "" && positive == "":
		return "1", negative, nil
	case positive == "":
		return "", nil, fmt.Errorf("the label %q never occurs; set Positive to one of %s", l.positive, list(all))
	}
	return positive, negative, nil
}

// foldLabel returns the form in which labels are compared: 1, +1 and 1.0 are one,
// and so are "yes" and "yes.".
func foldLabel(label string) string {
	label = fold(norm.NFKC.String(label))
	if x, _, ok := parseNumber(label, 0); ok && math.Abs(x) < 1e15 {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return cmp.Or(strings.TrimSuffix(label, "."), label)
}
