package perceptron_test

import (
	"fmt"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

func ExampleSeparate() {
	samples := []perceptron.Sample{ // AND
		{U: []float64{0, 0}, D: perceptron.L2},
		{U: []float64{0, 1}, D: perceptron.L2},
		{U: []float64{1, 0}, D: perceptron.L2},
		{U: []float64{1, 1}, D: perceptron.L1},
	}
	verdict, _ := perceptron.Separate(samples)
	fmt.Println(verdict)

	samples[0].D = perceptron.L1 // XNOR
	verdict, _ = perceptron.Separate(samples)
	fmt.Println(verdict)
	fmt.Println("shares:", perceptron.Format(verdict.Mix...))
	// Output:
	// separable by w = (2, 2), v = 3, with margin 0.3536
	// not separable: (0.5, 0.5) lies in the convex hulls of both classes
	// shares: (0.5, 0.5, 0.5, 0.5)
}
