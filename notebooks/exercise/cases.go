package exercise

import (
	"fmt"
	"slices"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// signal is a case for a function of the weights, the threshold and an input.
type signal struct {
	w []float64
	v float64
	u []float64
}

func (s signal) perceptron() perceptron.Perceptron {
	return perceptron.Perceptron{Weights: s.w, Threshold: s.v}
}

func (s signal) call() string {
	return fmt.Sprintf("For %v and u = %s your function", s.perceptron(), written(s.u))
}

// signals lie on both sides of their boundaries and on them, in numbers that float64 holds exactly.
var signals = []signal{
	{vec(1, 1), 1, vec(0, 0)},
	{vec(1, 1), 1, vec(1, 1)},
	{vec(1, 1), 1, vec(1, 0)},
	{vec(1, 1), 1.5, vec(1, 1)},
	{vec(1, -1), 0, vec(0, 1)},
	{vec(1, -1), 0, vec(1, 0)},
	{vec(-1, -1), -1.5, vec(1, 0)},
	{vec(-1, 0), -2, vec(3, 1)},
	{vec(0, 0), 0, vec(1, 1)},
	{vec(2, 1), 0.5, vec(1, 0)},
	{vec(1, 2), 1.5, vec(0, 1)},
	{vec(-3, 2), 1, vec(1, 1)},
	{vec(2), 1, vec(0.25)},
	{vec(1, 1, -2), 1, vec(1, 1, 1)},
	{vec(0.5, -1, 0, 2), 1.5, vec(1, 1, 1, 1)},
}

func vec(x ...float64) []float64 { return x }

func line(w1, w2, v float64) perceptron.Perceptron {
	return perceptron.Perceptron{Weights: vec(w1, w2), Threshold: v}
}

func sample(d perceptron.Class, u ...float64) perceptron.Sample {
	return perceptron.Sample{U: u, D: d}
}

// copied returns samples that an answer is free to change.
func copied(samples []perceptron.Sample) []perceptron.Sample {
	copies := slices.Clone(samples)
	for k := range copies {
		copies[k].U = slices.Clone(copies[k].U)
	}
	return copies
}

func cloned(p perceptron.Perceptron) perceptron.Perceptron {
	return perceptron.Perceptron{Weights: slices.Clone(p.Weights), Threshold: p.Threshold}
}
