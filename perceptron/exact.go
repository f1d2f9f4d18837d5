package perceptron

import "math"

// A float64 cannot hold 0.1, so a sum that is exactly 0 on paper can come out
// as −3e−17, and the output flips. This file is the one place that undoes such
// noise: what is left after terms cancel is 0 if it is at most tolerance times
// their size.
const tolerance = 1e-12

// cancel returns sum, or 0 if it is noise beside size, the total of its terms'
// absolute values.
func cancel(sum, size float64) float64 {
	if math.Abs(sum) <= tolerance*size && size <= math.MaxFloat64 {
		return 0
	}
	return sum
}

// add returns a + b as on paper.
func add(a, b float64) float64 {
	return cancel(a+b, math.Abs(a)+math.Abs(b))
}

// settle takes x = Σ wᵢuᵢ − v as float64 computed it, and returns it as on paper.
func (p Perceptron) settle(x float64, u []float64) float64 {
	size := math.Abs(p.Threshold)
	for i, w := range p.Weights {
		size += math.Abs(w * u[i])
	}
	return cancel(x, size)
}

// noise returns a level above which settle leaves a sum alone, for every input
// no longer than radius. It spares training a second pass over each input, and
// is +Inf if a sum could overflow.
func (p Perceptron) noise(radius float64) float64 {
	// By the Cauchy–Schwarz inequality Σ|wᵢuᵢ| ≤ ‖w‖‖u‖. The factor 2 covers
	// rounding, and tiny covers squares that underflow.
	const tiny = 1e-150
	size := 2 * ((math.Sqrt(dot(p.Weights, p.Weights))+tiny)*radius + math.Abs(p.Threshold))
	return tolerance * size
}

func unsignedZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}

func finite(x float64) bool {
	return math.Abs(x) <= math.MaxFloat64
}
