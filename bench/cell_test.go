package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/bench/peers"
	"github.com/perceptron-lab/perceptronlab/internal/kernel"
	"github.com/perceptron-lab/perceptronlab/internal/lab"
	"github.com/perceptron-lab/perceptronlab/internal/labtest"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
	"github.com/perceptron-lab/perceptronlab/internal/pack"
)

// The same figure in both languages. The verb is the number that gets edited.
const (
	goImports = `import ("` + pack.Module + `/perceptron"; "` + pack.Module + `/plotting")`
	goPlot    = "%%%%\nplotting.Show(plotting.Activations(plotting.Curve{Name: \"sigmoid\", F: perceptron.Sigmoid(%v)}))"

	pythonImports = "import matplotlib.pyplot as plt, numpy as np"
	pythonPlot    = "x = np.linspace(-4, 4, 400)\nplt.plot(x, 1 / (1 + np.exp(-%v * x)), label='sigmoid')\n" +
		"plt.xlabel('x'); plt.ylabel('f(x)'); plt.grid(); plt.legend(); plt.show()"
)

// BenchmarkCell times an edited plot cell on our kernel, on GoNB as it installs
// itself, and on ipykernel with matplotlib. The three take turns.
func BenchmarkCell(b *testing.B) {
	l := labtest.Open(b)
	stock := withKernel(b, l, filepath.Join(l.Kernel.Tools, "gonb"), "-kernel", "{connection_file}", "-go_work="+l.Pack.Root)
	python := withKernel(b, l, peers.Python(b), "-m", "ipykernel_launcher", "-f", "{connection_file}")
	var ours, stocks, pythons []time.Duration
	for b.Loop() {
		for range 3 {
			ours = append(ours, editedCells(b, l, "%noautoget\n"+goImports, goPlot)...)
			stocks = append(stocks, editedCells(b, stock, goImports, goPlot)...)
			pythons = append(pythons, editedCells(b, python, pythonImports, pythonPlot)...)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianMillis(ours), "ms/cell")
	b.ReportMetric(medianMillis(stocks), "ms/stock-cell")
	b.ReportMetric(medianMillis(pythons), "ms/python-cell")
	b.ReportMetric(medianMillis(stocks)/medianMillis(ours), "x-stock")
	b.ReportMetric(medianMillis(pythons)/medianMillis(ours), "x-python")
}

// withKernel returns l with another program in the place of its kernel.
func withKernel(b *testing.B, l *lab.Lab, argv ...string) *lab.Lab {
	dataDir := b.TempDir()
	dir := filepath.Join(dataDir, "kernels", kernel.Name)
	spec, err := json.Marshal(map[string]any{
		"argv": argv, "display_name": "peer", "language": "go",
		"env": map[string]string{"PATH": l.Kernel.Tools + ":${PATH}"}, // for goimports
	})
	require.NoError(b, err)
	require.NoError(b, os.MkdirAll(dir, 0o755))
	require.NoError(b, os.WriteFile(filepath.Join(dir, "kernel.json"), spec, 0o644))
	peer := *l
	peer.Kernel = &kernel.Kernel{DataDir: dataDir}
	return &peer
}

// editedCells times a cell run again and again, each time with a number that no
// build cache has seen. The first run, which is not an edit, is left out.
func editedCells(b *testing.B, l *lab.Lab, setup, cell string) []time.Duration {
	nb := notebook.New(notebook.Code(setup))
	for range 11 {
		nb.Cells = append(nb.Cells, notebook.Code(fmt.Sprintf(cell, 1+rand.Float64())))
	}
	times, err := l.Run(b.Context(), nb, b.TempDir())
	require.NoError(b, err)
	for _, cell := range nb.Cells[2:] {
		require.True(b, slices.ContainsFunc(cell.Outputs(), func(o notebook.Output) bool { return o.Data("image/png") != "" }), cell.Text())
	}
	return times[2:]
}

func medianMillis(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}
