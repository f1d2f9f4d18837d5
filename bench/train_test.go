package bench

import (
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// BenchmarkTrain races Train against scikit-learn's Perceptron, for the same
// number of epochs and with validation on both sides. The largest shape takes
// 7 GB on each side.
func BenchmarkTrain(b *testing.B) {
	python := startRival(b)
	for _, n := range []int{100, 10_000, 1_000_000} {
		for _, inputs := range []int{2, 3, 5, 8, 17, 40, 100, 784} {
			b.Run(fmt.Sprintf("%dx%d", n, inputs), func(b *testing.B) {
				samples := noisyCloud(n, inputs, 0.03)
				python.load(b, samples)
				for _, epochs := range []int{1, 2, 5, 20} {
					b.Run(fmt.Sprint("epochs=", epochs), func(b *testing.B) {
						train := func() int {
							return perceptron.Must(perceptron.Train(samples, perceptron.Options{MaxEpochs: epochs})).Epochs
						}
						made := train() // fewer than epochs, if a few wide samples are separable
						python.race(b, func() { train() }, made, "train", made)
					})
				}
			})
			debug.FreeOSMemory()
		}
	}
}
