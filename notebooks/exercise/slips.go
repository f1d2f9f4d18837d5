package exercise

import (
	"slices"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// slip is a mistake that learners make in the sum, the output or the rule. Its
// text completes "This is what you get when …", and its methods make the mistake.
type slip string

const (
	noSlip     = ""
	vAdded     = "v is added, like a bias b, where it should be subtracted (b = −v)"
	vLeftOut   = "v is left out of the sum"
	vPerInput  = "v is subtracted once for each input, not once in all"
	strict     = "the test is x > 0; it should be x ≥ 0, so that a tie counts as yes"
	firstLost  = "the first input is skipped; Go counts from 0"
	zeroOne    = "the outputs are 0 and 1, where the perceptron needs −1 and +1"
	labels01   = "d and y are 0 and 1, or the step is η·d·u; in (1.18) d − y is ±2"
	tieIsWrong = "x = 0 counts as a mistake for both classes, as in scikit-learn; here x = 0 is the right answer for L₁"
	reversed   = "the error is taken as y − d, not d − y"
	vWrongSign = "v is corrected with the wrong sign; its input is u₀ = −1"
	vEachInput = "v is corrected once for each input, not once for the sample"
	vUntouched = "v is not corrected; it is the weight w₀, and (1.18) applies to it too"
	wUntouched = "only v is corrected; in a range loop the item is a copy, so assign to p.Weights[i]"
	yTwice     = "y is computed again after the weights have changed; compute d − y once, first"
	etaLeftOut = "η is left out"
	everyStep  = "the weights change even when the answer is right; d − y is 0 then"
)

const intDivision = "one whole number is divided by another, which Go rounds down; write 1.0 / 2, not 1 / 2"

// ruleSlips are the mistakes that one step of training can show.
var ruleSlips = []slip{vWrongSign, vEachInput, vUntouched, wUntouched, yTwice, labels01, reversed, etaLeftOut, everyStep, strict, tieIsWrong, vAdded, vLeftOut}

// models makes a model of each slip.
func models[I, O any](with func(slip, I) O, slips ...slip) (all []wrong[I, O]) {
	for _, s := range slips {
		all = append(all, wrong[I, O]{string(s), func(in I) O { return with(s, in) }})
	}
	return all
}

func (s slip) sum(p perceptron.Perceptron, u []float64) float64 {
	switch s {
	case vAdded:
		p.Threshold = -p.Threshold
	case vLeftOut:
		p.Threshold = 0
	case vPerInput:
		p.Threshold *= float64(len(u))
	case firstLost:
		p.Weights, u = p.Weights[1:], u[1:]
	}
	return p.Sum(u)
}

// output is (1.17).
func (s slip) output(p perceptron.Perceptron, u []float64) float64 {
	x := s.sum(p, u)
	switch {
	case s == strict && x == 0:
		return -1
	case s == zeroOne:
		return perceptron.Unipolar(x)
	}
	return perceptron.Bipolar(x)
}

// step is (1.18). It also reports whether the sample counted as a mistake.
func (s slip) step(p perceptron.Perceptron, sample perceptron.Sample, eta float64) (perceptron.Perceptron, bool) {
	d := float64(sample.D)
	mistake := s.output(p, sample.U) != d || s == tieIsWrong && p.Sum(sample.U) == 0
	if !mistake && s != everyStep {
		return p, false
	}
	scale := func(factors map[slip]float64) float64 {
		if factor, found := factors[s]; found {
			return factor
		}
		return 1
	}
	change := 2 * eta * d * scale(map[slip]float64{labels01: 0.5, reversed: -1, etaLeftOut: 1 / eta})
	next := perceptron.Perceptron{Weights: slices.Clone(p.Weights), Threshold: p.Threshold}
	for i, u := range sample.U {
		next.Weights[i] += change * u * scale(map[slip]float64{wUntouched: 0})
	}
	if s == yTwice && next.Classify(sample.U) == sample.D {
		return next, mistake
	}
	next.Threshold = p.Threshold - change*scale(map[slip]float64{vWrongSign: -1, vEachInput: float64(len(sample.U)), vUntouched: 0})
	return next, mistake
}
