package exercise

import (
	"math"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// Scatter returns the samples of exercise 3.3, which a line separates.
func Scatter() []perceptron.Sample {
	return []perceptron.Sample{
		sample(1, -2, 1), sample(1, -1, 3), sample(1, 0, 2), sample(1, 1, 4), sample(1, 2, 3), sample(1, 4, 4),
		sample(-1, -2, -1), sample(-1, 0, 0), sample(-1, 2, 1), sample(-1, 3, -1), sample(-1, 4, 2), sample(-1, 5, 1),
	}
}

// Ring returns the samples of exercise 6.3: a disc of L₂ inside a ring of L₁.
func Ring() []perceptron.Sample {
	var samples []perceptron.Sample
	for k := range 16 {
		sin, cos := math.Sincos(float64(k) * math.Pi / 8)
		at := func(d perceptron.Class, radius float64) perceptron.Sample {
			return sample(d, math.Round(100*radius*cos)/100, math.Round(100*radius*sin)/100)
		}
		samples = append(samples, at(perceptron.L1, 2+0.2*float64(k%3)), at(perceptron.L2, 0.4+0.3*float64(k%3)))
	}
	return samples
}
