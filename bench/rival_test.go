package bench

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/bench/peers"
	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

// rival is a running rival.py, the Python side of a benchmark.
type rival struct {
	requests *bufio.Writer
	answers  *json.Decoder
}

func startRival(b *testing.B) rival {
	cmd := exec.Command(peers.Python(b), "rival.py")
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	require.NoError(b, err)
	out, err := cmd.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, cmd.Start())
	b.Cleanup(func() {
		require.NoError(b, in.Close())
		require.NoError(b, cmd.Wait())
	})
	return rival{bufio.NewWriter(in), json.NewDecoder(out)}
}

// ask sends a request, followed by any samples, and waits for the answer.
func (r rival) ask(b *testing.B, request []any, samples ...perceptron.Sample) (seconds, result float64) {
	require.NoError(b, json.NewEncoder(r.requests).Encode(request))
	var row []byte
	for _, s := range samples {
		row = row[:0]
		for _, u := range s.U {
			row = binary.LittleEndian.AppendUint64(row, math.Float64bits(u))
		}
		_, err := r.requests.Write(binary.LittleEndian.AppendUint64(row, math.Float64bits(float64(s.D))))
		require.NoError(b, err)
	}
	require.NoError(b, r.requests.Flush())
	var answer struct{ Seconds, Result float64 }
	require.NoError(b, r.answers.Decode(&answer))
	return answer.Seconds, answer.Result
}

func (r rival) load(b *testing.B, samples []perceptron.Sample) {
	r.ask(b, []any{"load", len(samples), len(samples[0].U)}, samples...)
}

// race runs ours and the rival's request by turns, checks that the rival's result
// is want, and reports the median time of each side and their ratio.
func (r rival) race(b *testing.B, ours func(), want int, request ...any) {
	var our, their []float64
	for b.Loop() {
		start := time.Now()
		ours()
		our = append(our, time.Since(start).Seconds())
		seconds, result := r.ask(b, request)
		require.Equal(b, want, int(result))
		their = append(their, seconds)
	}
	slices.Sort(our)
	slices.Sort(their)
	middle := len(our) / 2
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e3*our[middle], "ms")
	b.ReportMetric(1e3*their[middle], "peer-ms")
	b.ReportMetric(their[middle]/our[middle], "x")
}

// noisyCloud returns samples of which the given share have the wrong label.
func noisyCloud(samples, inputs int, noise float64) []perceptron.Sample {
	random := rand.New(rand.NewPCG(1, 18))
	boundary := perceptron.Perceptron{Weights: make([]float64, inputs), Threshold: 0.1}
	for i := range boundary.Weights {
		boundary.Weights[i] = random.NormFloat64()
	}
	return dataset.Cloud{Boundary: boundary, Noise: noise, Seed: 1}.Samples(samples)
}
