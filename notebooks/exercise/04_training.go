package exercise

import (
	"fmt"

	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

// step is a case for one step of training.
type step struct {
	p      perceptron.Perceptron
	sample perceptron.Sample
	eta    float64
}

func stepWith(s slip, in step) perceptron.Perceptron {
	next, _ := s.step(in.p, in.sample, in.eta)
	return next
}

// stepFunction is an exercise on one step, from each of the cases.
func stepFunction(call func(step) string, cases ...step) function[step, perceptron.Perceptron] {
	return function[step, perceptron.Perceptron]{
		cases: cases,
		call:  call,
		right: func(in step) perceptron.Perceptron { return stepWith(noSlip, in) },
		wrong: models(stepWith, ruleSlips...),
		draw: func(in step, got perceptron.Perceptron) picture {
			return picture{Perceptron: got, Expected: stepWith(noSlip, in), Samples: []perceptron.Sample{in.sample}}
		},
	}
}

// StepByHand tests exercise 4.1: one step from w(n) = [0.5, 1, −1] on (1, 2) → L₁, with η = 0.1.
func StepByHand(answer func() (v, w1, w2 float64)) Test {
	return func(c *Checker) {
		stepFunction(func(step) string { return "Your step" }, step{line(1, -1, 0.5), sample(1, 1, 2), 0.1}).test(func(step) perceptron.Perceptron {
			v, w1, w2 := answer()
			return line(w1, w2, v)
		})(c)
		c.remark = "The sum for this sample has risen, but it is still negative: one correction need not be enough."
	}
}

// Update tests exercise 4.2: one step of (1.18), for any number of inputs.
func Update(answer func(p perceptron.Perceptron, s perceptron.Sample, eta float64) perceptron.Perceptron) Test {
	call := func(in step) string {
		return fmt.Sprintf("From %v, on %v with η = %s, your function", in.p, in.sample, written(in.eta))
	}
	return stepFunction(call,
		step{line(0, 0, 1), sample(1, 1, 0), 0.5},
		step{line(1, 1, 1), sample(1, 1, 1), 0.5},
		step{line(1, 1, 1), sample(-1, 1, 2), 0.25},
		step{line(1, 1, 1), sample(-1, 0, 0), 0.25},
		step{line(1, 1, 1), sample(1, 1, 0), 0.5},
		step{line(1, 1, 1), sample(-1, 1, 0), 0.5},
		step{line(-2, -3, 1), sample(1, 1, 2), 0.125}, // one correction is not enough
		step{perceptron.Perceptron{Weights: vec(2), Threshold: -1}, sample(1, -3), 1},
		step{perceptron.Perceptron{Weights: vec(1, -1, 0), Threshold: 0.5}, sample(-1, 1, -2, 4), 0.125},
	).test(func(in step) perceptron.Perceptron {
		return answer(cloned(in.p), copied([]perceptron.Sample{in.sample})[0], in.eta)
	})
}

// OneCorrection tests exercise 4.3: any η with which one step from w = (−2, −1.5), v = 1 puts (1, 1) in L₁.
func OneCorrection(answer func() float64) Test {
	return func(c *Checker) {
		in := step{line(-2, -1.5, 1), sample(1, 1, 1), answer()}
		if !(in.eta > 0 && in.eta <= 1) {
			hint := map[float64]string{0: named(intDivision), 1.125: named("u₀ = −1 is left out of ‖u‖²"), 1.5: named("d − y is taken as 1; it is 2")}[in.eta]
			c.Fail("You chose η = %s, and it should be above 0 and at most 1.%s", written(in.eta), hint)
		}
		after := stepWith(noSlip, in)
		c.picture = picture{Perceptron: after, Samples: []perceptron.Sample{in.sample}}
		from, to := written(in.p.Sum(in.sample.U)), written(after.Sum(in.sample.U))
		if after.Classify(in.sample.U) != in.sample.D {
			c.Fail("With η = %s the sum rises from %s to %s, and it should reach 0 or more.%s", written(in.eta), from, to, named("the step is too short"))
		}
		c.remark = fmt.Sprintf("The sum rises from %s to %s.", from, to)
	}
}

// problem is a case for the whole training loop, and outcome is its result.
type (
	problem struct {
		samples   []perceptron.Sample
		eta       float64
		maxEpochs int
	}
	outcome struct {
		p      perceptron.Perceptron
		epochs int
	}
)

func (o outcome) String() string { return fmt.Sprintf("%v and epochs = %d", o.p, o.epochs) }

// Slips of the loop around the rule.
const (
	firstCorrect = "training stops at the first sample that is right, not after a whole epoch without a correction"
	lastCorrect  = "only the last sample decides whether the epoch was clean"
	oneEpoch     = "the samples are shown only once"
	cleanOmitted = "the last, clean epoch is not counted"
	neverStops   = "training goes on to maxEpochs after a clean epoch"
	flagKept     = "the flag for a clean epoch is set once, and not afresh in each epoch"
	lateTest     = "a sample is tested for a mistake after its correction, not before"
)

func trainWith(s slip, in problem) outcome {
	o := outcome{p: perceptron.Perceptron{Weights: make([]float64, len(in.samples[0].U))}}
	for o.epochs < in.maxEpochs {
		o.epochs++
		clean := s != flagKept || o.epochs == 1
		for _, sample := range in.samples {
			var mistake bool
			if o.p, mistake = s.step(o.p, sample, in.eta); !mistake && s == firstCorrect {
				return o
			}
			if s == lateTest {
				mistake = o.p.Classify(sample.U) != sample.D
			}
			clean = !mistake && (clean || s == lastCorrect)
		}
		if clean && s == cleanOmitted {
			o.epochs--
		}
		if clean && s != neverStops || s == oneEpoch {
			break
		}
	}
	return o
}

// Train tests exercise 4.4: the whole training loop, from w(0) = 0.
func Train(answer func(samples []perceptron.Sample, eta float64, maxEpochs int) (perceptron.Perceptron, int)) Test {
	return function[problem, outcome]{
		cases: []problem{
			{[]perceptron.Sample{sample(1, 1, 1)}, 0.5, 10},
			{[]perceptron.Sample{sample(-1, 1, 2)}, 0.5, 10},
			{dataset.OR(), 0.25, 10},
			{dataset.AND(), 0.5, 100},
			{dataset.AND(), 0.5, 2},
			{dataset.Gate(1, 0b01), 1, 10},
			{dataset.Gate(3, 0b11101000), 0.125, 100},
			{[]perceptron.Sample{sample(-1, 4, 4), sample(1, 1, 0), sample(1, 3, 3)}, 0.5, 100},
			{dataset.XOR(), 0.5, 10},
		},
		call: func(in problem) string {
			return fmt.Sprintf("On %v, with η = %s and maxEpochs = %d, your function", in.samples, written(in.eta), in.maxEpochs)
		},
		right: func(in problem) outcome {
			r := perceptron.Must(perceptron.Train(in.samples, perceptron.Options{Eta: in.eta, MaxEpochs: in.maxEpochs}))
			return outcome{r.Perceptron, r.Epochs}
		},
		wrong: models(trainWith, append([]slip{firstCorrect, lastCorrect, oneEpoch, cleanOmitted, neverStops, flagKept, lateTest}, ruleSlips...)...),
		hint: func(in problem, got outcome) string {
			if got.epochs > in.maxEpochs {
				return named("maxEpochs is overrun; without that cap, training would never end on samples that no line separates")
			}
			return ""
		},
		endless: "Samples that no line separates never give a clean epoch: stop at maxEpochs as well.",
		draw: func(in problem, got outcome) picture {
			return picture{Perceptron: got.p, Expected: trainWith(noSlip, in).p, Samples: in.samples}
		},
	}.test(func(in problem) outcome {
		p, epochs := answer(copied(in.samples), in.eta, in.maxEpochs)
		return outcome{p, epochs}
	})
}
