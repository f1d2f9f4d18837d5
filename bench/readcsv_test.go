package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

// BenchmarkReadCSV races ReadCSV against pandas.read_csv, which is told the
// separator and the decimal mark. It also reports the size of the file, and all
// that ReadCSV allocates.
func BenchmarkReadCSV(b *testing.B) {
	python := startRival(b)
	for _, c := range []struct {
		name                        string
		rows, inputs                int
		format                      string
		separator, decimal, newline string
	}{
		{"plain", 100_000, 4, "%.3f", ",", ".", "\n"},
		{"plain", 1_000_000, 4, "%.3f", ",", ".", "\n"},
		{"plain", 4_000_000, 4, "%.3f", ",", ".", "\n"},
		{"plain", 1_000_000, 20, "%.3f", ",", ".", "\n"},
		{"17-digits", 1_000_000, 4, "%.17g", ",", ".", "\n"},
		{"decimal-commas", 1_000_000, 4, "%.3f", ";", ",", "\r\n"},
	} {
		b.Run(fmt.Sprintf("%s/%dx%d", c.name, c.rows, c.inputs), func(b *testing.B) {
			var text strings.Builder
			for i := range c.inputs {
				fmt.Fprintf(&text, "u%d,", i+1)
			}
			text.WriteString("result\n")
			for _, s := range noisyCloud(c.rows, c.inputs, 0) {
				for _, u := range s.U {
					fmt.Fprintf(&text, c.format+",", 7*u)
				}
				text.WriteString([]string{"fail\n", "pass\n"}[(s.D+1)/2])
			}
			path := filepath.Join(b.TempDir(), "table.csv")
			file := strings.NewReplacer(",", c.separator, ".", c.decimal, "\n", c.newline).Replace(text.String())
			require.NoError(b, os.WriteFile(path, []byte(file), 0o600))

			read := func() int {
				return len(perceptron.Must(dataset.ReadCSV(path, dataset.Options{Positive: "pass"})).Samples)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			rows := read()
			runtime.ReadMemStats(&after)
			python.race(b, func() { read() }, rows, "read_csv", path, map[string]string{"sep": c.separator, "decimal": c.decimal})
			b.ReportMetric(float64(len(file))/1e6, "file-MB")
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1e6, "allocated-MB")
		})
	}
}
