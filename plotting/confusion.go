package plotting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// Confusion counts how often each true label (a row) was given each label (a
// column). Right answers lie on the diagonal.
func Confusion[T cmp.Ordered](truth, given []T) *Table {
	const maxLabels = 100
	labels := slices.Compact(slices.Sorted(slices.Values(slices.Concat(truth, given))))
	switch {
	case len(truth) != len(given) || len(truth) == 0:
		return &Table{err: fmt.Errorf("plotting: there are %d true labels and %d given ones; pass one of each for every sample", len(truth), len(given))}
	case len(labels) > maxLabels:
		return &Table{err: fmt.Errorf("plotting: there are %d different labels; a confusion table takes at most %d", len(labels), maxLabels)}
	}
	if _, classes := any(labels).([]perceptron.Class); classes {
		slices.Reverse(labels) // L₁ first
	}
	counts, right := map[[2]T]int{}, 0
	for k := range truth {
		counts[[2]T{truth[k], given[k]}]++
	}
	t := NewTable("true ↓  answered →")
	for _, label := range labels {
		t.header = append(t.header, fmt.Sprint(label))
		right += counts[[2]T{label, label}]
	}
	for _, is := range labels {
		values := []any{is}
		for _, called := range labels {
			values = append(values, counts[[2]T{is, called}])
		}
		t.Add(values...)
	}
	t.note = fmt.Sprintf("%d of %d right (%.1f%%).", right, len(truth), 100*float64(right)/float64(len(truth)))
	return t
}
