package exercise

import (
	"fmt"
	"math"

	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

// Bound tests exercise 5.1: Novikoff's bound when the longest input is (2, 2) and γ = 0.5.
func Bound(answer func() float64) Test {
	return func(c *Checker) {
		const squared, gamma = 1 + 2*2 + 2*2, 0.5
		c.Expect("For the bound, your answer", answer(), squared/(gamma*gamma),
			Mistake((squared-1)/(gamma*gamma), "u₀ = −1 is left out of R"),
			Mistake(math.Sqrt(squared)/gamma, "R/γ is not squared"),
			Mistake(squared/gamma, "R is squared but γ is not"))
		c.remark = "The number of samples plays no part in it."
	}
}

// trial is a case for a function of a perceptron and some samples.
type trial struct {
	p       perceptron.Perceptron
	samples []perceptron.Sample
}

// trialFunction is an exercise on such a function.
func trialFunction(answer func(perceptron.Perceptron, []perceptron.Sample) float64, right func(trial) float64, wrongs ...wrong[trial, float64]) Test {
	return function[trial, float64]{
		cases: []trial{
			{line(3, 4, 0), []perceptron.Sample{sample(1, 2, 1)}},
			{line(3, 4, 0), []perceptron.Sample{sample(1, 2, 1), sample(-1, -1, 0)}},
			{line(2, 2, 1), dataset.OR()},
			{line(2, 2, 1), dataset.AND()},
			{line(1, 1, 1), dataset.OR()},
			{line(-2, -2, -3), dataset.XOR()},
			{perceptron.Perceptron{Weights: vec(1, 1, 1), Threshold: 1}, dataset.Gate(3, 0b11101000)},
		},
		call:  func(in trial) string { return fmt.Sprintf("For %v on %v your function", in.p, in.samples) },
		right: right,
		wrong: wrongs,
		draw:  func(in trial, _ float64) picture { return picture{Perceptron: in.p, Samples: in.samples} },
	}.test(func(in trial) float64 { return answer(cloned(in.p), copied(in.samples)) })
}

// Gamma tests exercise 5.2: the margin γ of the extended weights.
func Gamma(answer func(p perceptron.Perceptron, samples []perceptron.Sample) float64) Test {
	least := func(in trial, value func(dx float64) float64) float64 {
		lowest := math.Inf(1)
		for _, s := range in.samples {
			lowest = min(lowest, value(float64(s.D)*in.p.Sum(s.U)))
		}
		return lowest
	}
	length := func(p perceptron.Perceptron) float64 {
		return math.Sqrt(p.Sum(p.Weights) + p.Threshold + p.Threshold*p.Threshold)
	}
	unchanged := func(dx float64) float64 { return dx }
	right := func(in trial) float64 { return least(in, unchanged) / length(in.p) }
	return trialFunction(answer, right,
		wrong[trial, float64]{"the weights are not scaled to length 1", func(in trial) float64 { return least(in, unchanged) }},
		wrong[trial, float64]{"v is left out of the length; the extended weights are [v, w₁, …]", func(in trial) float64 { return in.p.Margin(in.samples) }},
		wrong[trial, float64]{"|x| stands for d·x, which hides a sample on the wrong side", func(in trial) float64 { return least(in, math.Abs) / length(in.p) }},
		wrong[trial, float64]{"the search for the least value starts from 0", func(in trial) float64 { return min(right(in), 0) }})
}

// SlowPair tests exercise 5.3: two separable samples of one input that need over 500 epochs.
func SlowPair(answer func() (inL2, inL1 float64)) Test {
	return func(c *Checker) {
		a, b := answer()
		pair := []perceptron.Sample{sample(-1, a), sample(1, b)}
		result, err := perceptron.Train(pair, perceptron.Options{MaxEpochs: 500})
		switch {
		case err != nil:
			c.Fail("Training refuses %v: %v.", pair, err)
		case a == b:
			c.Fail("No perceptron separates %v.%s", pair, named("one input is in both classes: that is impossible, not slow"))
		case result.Converged:
			c.Fail("On %v training %v, and it should need more than 500.%s", pair, result, named("the gap is too wide beside the inputs' distance from 0"))
		}
		c.remark = fmt.Sprintf("A boundary at %s separates %v, yet 500 epochs do not find one.", written(a/2+b/2), pair)
	}
}

// Accuracy tests exercise 5.4: the share of samples that a perceptron gets right.
func Accuracy(answer func(p perceptron.Perceptron, samples []perceptron.Sample) float64) Test {
	right := func(in trial) float64 { return in.p.Accuracy(in.samples) }
	return trialFunction(answer, right,
		wrong[trial, float64]{"one int is divided by another, which rounds down; convert both to float64 first", func(in trial) float64 { return math.Floor(right(in)) }},
		wrong[trial, float64]{"the share is given as a percentage", func(in trial) float64 { return 100 * right(in) }},
		wrong[trial, float64]{"the mistakes are counted, not the right answers", func(in trial) float64 { return 1 - right(in) }})
}
