package bench

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/labtest"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

// BenchmarkRunAll times every lesson's cells, and logs the five slowest of the
// course in units of a plain plot cell.
func BenchmarkRunAll(b *testing.B) {
	l := labtest.Open(b)
	lessons, err := l.Pack.Lessons()
	require.NoError(b, err)
	plain := medianMillis(editedCells(b, l, "%noautoget\n"+goImports, goPlot))

	cells := map[string]time.Duration{}
	for _, path := range lessons {
		b.Run(filepath.Base(path), func(b *testing.B) {
			nb, err := notebook.Read(path)
			require.NoError(b, err)
			var totals []time.Duration
			for b.Loop() {
				times, err := l.Run(b.Context(), nb, filepath.Dir(path))
				require.NoError(b, err)
				require.NoError(b, lab.Failures(nb))
				var total time.Duration
				for i, took := range times {
					total += took
					cells[filepath.Base(path)+" "+lab.Describe(nb, i)] = took
				}
				totals = append(totals, total)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(medianMillis(totals)/1000, "s/lesson")
		})
	}
	slowest := slices.SortedFunc(maps.Keys(cells), func(x, y string) int { return cmp.Compare(cells[y], cells[x]) })
	for _, name := range slowest[:min(5, len(slowest))] {
		// Printed, because go test hides the log of a benchmark that has others inside.
		fmt.Printf("%5d ms  %4.1f plot cells  %s\n", cells[name].Milliseconds(), cells[name].Seconds()*1000/plain, name)
	}
}
