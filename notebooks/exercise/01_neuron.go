package exercise

import (
	"slices"

	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

// SumAndOutput tests exercise 1.1: x and y for w = (2, −1, 0.5), v = 1.5 and u = (1, 1, 1).
func SumAndOutput(answer func() (x, y float64)) Test {
	return func(c *Checker) {
		x, y := answer()
		p, u := perceptron.Perceptron{Weights: vec(2, -1, 0.5), Threshold: 1.5}, vec(1, 1, 1)
		c.Expect("For x, your answer", x, p.Sum(u),
			Mistake(slip(vAdded).sum(p, u), vAdded), Mistake(slip(vLeftOut).sum(p, u), vLeftOut), Mistake(slip(vPerInput).sum(p, u), vPerInput))
		c.Expect("For y, your answer", y, perceptron.Unipolar(p.Sum(u)), Mistake(0, strict))
		c.remark = "The weighted sum just reaches the threshold, and that is enough."
	}
}

// Fires tests exercise 1.2: the McCulloch–Pitts neuron (1.1) for any number of inputs.
func Fires(answer func(w []float64, v float64, u []float64) float64) Test {
	with := func(s slip, in signal) float64 { return max(s.output(in.perceptron(), in.u), 0) }
	return function[signal, float64]{
		cases: signals,
		call:  signal.call,
		right: func(in signal) float64 { return with(noSlip, in) },
		wrong: append(models(with, vAdded, vLeftOut, vPerInput, strict, firstLost),
			wrong[signal, float64]{"no pulse is written as −1; in (1.1) it is 0", func(in signal) float64 { return 2*with(noSlip, in) - 1 }},
			wrong[signal, float64]{"the sum is returned, not the output 0 or 1", func(in signal) float64 { return in.perceptron().Sum(in.u) }}),
	}.test(func(in signal) float64 { return answer(slices.Clone(in.w), in.v, slices.Clone(in.u)) })
}

// NAND tests exercise 1.3: any neuron that computes NAND.
func NAND(answer func() perceptron.Neuron) Test {
	return func(c *Checker) {
		p := asPerceptron(answer())
		c.separates(p, dataset.NAND(), fired, wrongChoice{makes(p, dataset.AND()), "the neuron computes AND; NAND is its opposite, so each input must inhibit"})
	}
}

// Alarm tests exercise 1.4: any neuron that fires for u₁ or u₂, unless u₃ forbids it.
func Alarm(answer func() perceptron.Neuron) Test {
	return func(c *Checker) {
		p := asPerceptron(answer())
		c.separates(p, dataset.Gate(3, 0b01010100), fired,
			wrongChoice{makes(p, dataset.Gate(3, 0b11010100)), "the key outweighs one sensor, but not both together"})
	}
}

func asPerceptron(n perceptron.Neuron) perceptron.Perceptron {
	return perceptron.Perceptron{Weights: n.Weights, Threshold: n.Threshold}
}

func fired(c perceptron.Class) string {
	return "y = " + written(max(float64(c), 0))
}

// makes reports whether p computes the truth table.
func makes(p perceptron.Perceptron, table []perceptron.Sample) bool {
	return len(p.Weights) == len(table[0].U) && p.Mistakes(table) == 0
}
