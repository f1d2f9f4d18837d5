package exercise

import (
	"fmt"
	"slices"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// separates tests that p, the learner's choice, classifies every sample correctly.
// say writes an output in the exercise's terms.
func (c *Checker) separates(p perceptron.Perceptron, samples []perceptron.Sample, say func(perceptron.Class) string, known ...wrongChoice) {
	if inputs := len(samples[0].U); len(p.Weights) != inputs {
		c.Fail("Your Weights have the length %d, and should have %d: one for each input, with v apart as Threshold.", len(p.Weights), inputs)
	}
	if perceptron.Validate([]perceptron.Sample{{U: append(slices.Clone(p.Weights), p.Threshold), D: perceptron.L1}}) != nil {
		c.Fail("You gave %v. Use finite numbers.", p)
	}
	k := slices.IndexFunc(samples, func(s perceptron.Sample) bool { return p.Classify(s.U) != s.D })
	if k < 0 {
		c.remark = fmt.Sprintf("With %v, all %d cases come out right.", p, len(samples))
		return
	}
	u, hint := samples[k].U, ""
	known = append(known,
		wrongChoice{negated(p).Mistakes(samples) == 0, "every answer is on the wrong side: change the sign of every weight and of v"},
		wrongChoice{perceptron.Perceptron{Weights: p.Weights, Threshold: -p.Threshold}.Mistakes(samples) == 0, vAdded + ", so your v needs the other sign"})
	if i := slices.IndexFunc(known, func(w wrongChoice) bool { return w.made }); i >= 0 {
		hint = named(known[i].cause)
	} else if p.Sum(u) == 0 {
		hint = "\nThis is a tie, and x = 0 counts as x ≥ 0."
	}
	c.Fail("For u = %s your weights give x = %s and so %s, where %s is wanted.%s",
		written(u), written(p.Sum(u)), say(p.Classify(u)), say(samples[k].D), hint)
}

// wrongChoice is a known mistake in choosing weights, and whether the learner made it.
type wrongChoice struct {
	made  bool
	cause string
}

func negated(p perceptron.Perceptron) perceptron.Perceptron {
	opposite := perceptron.Perceptron{Threshold: -p.Threshold}
	for _, w := range p.Weights {
		opposite.Weights = append(opposite.Weights, -w)
	}
	return opposite
}

// Separates tests that the perceptron which answer returns classifies every sample correctly.
func Separates(answer func() perceptron.Perceptron, samples []perceptron.Sample) Test {
	return func(c *Checker) {
		if err := perceptron.Validate(samples); err != nil {
			c.Fail("The check itself is faulty: %v", err)
		}
		p := answer()
		c.picture = picture{Perceptron: p, Samples: samples} // drawn if there are two inputs
		c.separates(p, samples, perceptron.Class.String)
	}
}
