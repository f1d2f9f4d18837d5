package perceptron

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Mistakes returns the number of samples that p puts in the wrong class.
func (p Perceptron) Mistakes(samples []Sample) int {
	return p.mistakesUpTo(len(samples), samples)
}

// mistakesUpTo counts mistakes, and stops once it has found limit of them.
func (p Perceptron) mistakesUpTo(limit int, samples []Sample) int {
	n := 0
	for _, s := range samples {
		if n == limit {
			break
		}
		if p.Classify(s.U) != s.D {
			n++
		}
	}
	return n
}

// Accuracy returns the share of the samples that p classifies correctly, from
// 0 to 1. It is NaN if there are none.
func (p Perceptron) Accuracy(samples []Sample) float64 {
	return float64(len(samples)-p.Mistakes(samples)) / float64(len(samples))
}

// Margin returns the least of d·x / ‖w‖ over the samples: the distance from the
// boundary to the nearest one, or a negative number if one is on the wrong side.
func (p Perceptron) Margin(samples []Sample) float64 {
	margin := math.Inf(1)
	for _, s := range samples {
		margin = min(margin, float64(s.D)*p.Distance(s.U))
	}
	return unsignedZero(margin)
}

// Bound is Novikoff's limit on the corrections that training makes from w(0) = 0.
// Its lengths are those of the extended vectors (1.12) and (1.13).
type Bound struct {
	R           float64 // the length of the longest extended input
	Gamma       float64 // γ, the least d·x, with the extended weights scaled to length 1
	Corrections float64 // (R/γ)²
}

// String gives R, γ and the bound, to a few digits.
func (b Bound) String() string {
	return fmt.Sprintf("R = %.4g, γ = %.4g, (R/γ)² = %.1f", b.R, b.Gamma, b.Corrections)
}

// Novikoff returns the bound that p proves for the samples. Any p that separates
// them, with no sample on its boundary, will do; a wider margin gives a lower bound.
func Novikoff(samples []Sample, p Perceptron) (Bound, error) {
	r, err := measure(samples)
	if err != nil {
		return Bound{}, err
	}
	if err := p.fits(samples, "the perceptron"); err != nil {
		return Bound{}, err
	}
	least := math.Inf(1)
	for k, s := range samples {
		dx := float64(s.D) * p.Sum(s.U)
		if !(dx > 0) {
			return Bound{}, fmt.Errorf("%w: sample %d is on the boundary or on its wrong side, so there is no margin; use the perceptron that Separate finds",
				ErrSamples, k+1)
		}
		least = min(least, dx)
	}
	gamma := least / math.Hypot(floats.Norm(p.Weights, 2), p.Threshold)
	bound := (r / gamma) * (r / gamma)
	if whole := math.Round(bound); add(bound, -whole) == 0 { // a run can reach a bound that is whole on paper
		bound = whole
	}
	return Bound{r, gamma, bound}, nil
}

// fits returns an error, which calls p name, unless p is finite and has a weight
// for each input of the valid samples.
func (p Perceptron) fits(samples []Sample, name string) error {
	if inputs := len(samples[0].U); len(p.Weights) != inputs {
		return fmt.Errorf("%w: %s has %s but the samples have %s; give one weight for each input, and v as Threshold",
			ErrOptions, name, count(len(p.Weights), "weight"), count(inputs, "input"))
	}
	if !p.finite() {
		return fmt.Errorf("%w: %s is %v; use finite numbers", ErrOptions, name, p)
	}
	return nil
}

func (p Perceptron) finite() bool {
	return finite(p.Threshold) && firstNotFinite(p.Weights) < 0
}
