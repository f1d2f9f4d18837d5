package perceptron

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A float64 cannot hold 0.1, so a sum that is exactly 0 on paper can come out
// as −3e−17, and the output flips. This file is the one place that undoes such
// noise: what is left after terms cancel is 0 if it is at most tolerance times
// their size.
const tolerance = 1e-12

// cancel returns sum, or 0 if it is noise beside size, the total of its terms'
// absolute values.
func cancel(sum, size float64) float64 {
	// This is 0 < |sum| ≤ tolerance·size in one comparison. Exact zeros come at
	// random in training, and a branch that they took would be mispredicted.
	if math.Float64bits(math.Abs(sum))-1 < math.Float64bits(tolerance*size) && size <= math.MaxFloat64 {
		return 0
	}
	return sum
}

// add returns a + b as on paper.
func add(a, b float64) float64 {
	return cancel(a+b, 2*math.Abs(b)) // where they cancel, |a| is |b|
}

// addScaled sets each wᵢ to add(wᵢ, c·uᵢ), for a u no longer than radius.
func addScaled(w []float64, c float64, u []float64, radius float64) {
	small := 2 * tolerance * c * radius // only a weight this small can be noise
	if len(w) >= wide {
		floats.AddScaled(w, c, u)
		large := skipLarge(w, small)
		w, u = w[large:], u[large:]
	} else {
		for i, x := range u[:len(w)] {
			w[i] += c * x
		}
	}
	for i, x := range w {
		if x*x <= small*small {
			w[i] = cancel(x, 2*math.Abs(c*u[i]))
		}
	}
}

// skipLarge returns an index before which no weight is within small of 0, unless
// it is 0. Nearly always that is the end, so it takes them eight at a time.
func skipLarge(w []float64, small float64) (i int) {
	// Without the sign, a float's bits are ordered as its size is. Less 1, zero comes last.
	size := func(x float64) uint64 { return math.Float64bits(x)<<1 - 1 }
	limit := size(small)
	for ; i+8 <= len(w); i += 8 {
		if x := w[i : i+8 : i+8]; size(x[0]) <= limit || size(x[1]) <= limit || size(x[2]) <= limit || size(x[3]) <= limit ||
			size(x[4]) <= limit || size(x[5]) <= limit || size(x[6]) <= limit || size(x[7]) <= limit {
			break
		}
	}
	return i
}

// settle takes x = Σ wᵢuᵢ − v as float64 computed it, and returns it as on paper.
func (p Perceptron) settle(x float64, u []float64) float64 {
	size := math.Abs(p.Threshold)
	for i, w := range p.Weights {
		size += math.Abs(w * u[i])
	}
	return cancel(x, size)
}

// ceiling returns a number above the size of p's sum, Σ|wᵢuᵢ| + |v|, for every
// input no longer than radius. A sum beyond tolerance × ceiling needs no settling,
// which spares training a second pass over each input. It is +Inf if a sum could
// overflow.
func (p Perceptron) ceiling(radius float64) float64 {
	// By the Cauchy–Schwarz inequality Σ|wᵢuᵢ| ≤ ‖w‖‖u‖. The factor 2 covers
	// rounding, and tiny covers squares that underflow.
	const tiny = 1e-150
	return 2 * ((math.Sqrt(dot(p.Weights, p.Weights))+tiny)*radius + math.Abs(p.Threshold))
}

// rise returns the most that one correction can add to the ceiling.
func (r *run) rise() float64 {
	return 4 * r.eta * r.radius * r.radius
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
