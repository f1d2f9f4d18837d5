package perceptron_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

func TestActivationsAtTheExtremes(t *testing.T) {
	for name, c := range map[string]struct {
		f         perceptron.Activation
		low, zero float64
	}{
		"unipolar":      {perceptron.Unipolar, 0, 1},
		"bipolar":       {perceptron.Bipolar, -1, 1},
		"saturating":    {perceptron.Saturating, -1, 0},
		"sigmoid":       {perceptron.Sigmoid(1), 0, 0.5},
		"steep sigmoid": {perceptron.Sigmoid(1e300), 0, 0.5},
		"tanh":          {perceptron.Tanh(1), -1, 0},
		"steep tanh":    {perceptron.Tanh(1e300), -1, 0},
	} {
		for _, x := range []float64{1e308, math.Inf(1)} {
			assert.Equal(t, 1.0, c.f(x), name)
			assert.Equal(t, c.low, c.f(-x), name)
		}
		for _, zero := range []float64{0, math.Copysign(0, -1)} {
			assert.Equal(t, math.Float64bits(c.zero), math.Float64bits(c.f(zero)), name)
		}
		assert.True(t, math.IsNaN(c.f(math.NaN())), name)
	}
}

func TestSmoothActivationsFollowTheirFormulas(t *testing.T) {
	for _, slope := range []float64{0.3, 1, 4} {
		for x := -20.0; x <= 20; x += 0.37 {
			e := math.Exp(-slope * x)
			assert.InEpsilon(t, 1/(1+e), perceptron.Sigmoid(slope)(x), 1e-14)
			assert.InDelta(t, (1-e)/(1+e), perceptron.Tanh(slope)(x), 1e-14)
		}
	}
}

func TestASlopeMustBePositiveAndFinite(t *testing.T) {
	for _, slope := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		assert.Panics(t, func() { perceptron.Sigmoid(slope) })
		assert.Panics(t, func() { perceptron.Tanh(slope) })
	}
}
