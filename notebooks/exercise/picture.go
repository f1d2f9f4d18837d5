package exercise

import (
	"math"

	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/plotting"
)

// picture is what to draw under a verdict, as plain data that can leave the
// process in which the answer ran. The zero value draws nothing.
type picture struct {
	Perceptron, Expected perceptron.Perceptron
	Samples              []perceptron.Sample
	Yours, Wanted        []float64 // two curves, at the values of graphInputs
}

func graphInputs() []float64 { return plotting.Range(-4, 4, 0.05) }

// graphs samples the learner's function and the right one.
func graphs(yours, wanted perceptron.Activation) (p picture) {
	defer func() { _ = recover() }() // a panic here ends the curve, and must not hide the verdict
	for _, x := range graphInputs() {
		if y := yours(x); math.Abs(y) < 1e6 {
			p.Yours, p.Wanted = append(p.Yours, y), append(p.Wanted, wanted(x))
		} else {
			return picture{}
		}
	}
	return p
}

func (p picture) show() {
	var f *plotting.Figure
	switch {
	case len(p.Yours) > 0:
		yours, wanted := plotting.Series{Name: "yours"}, plotting.Series{Name: "expected"}
		for i, x := range graphInputs()[:len(p.Yours)] {
			yours.Add(x, p.Yours[i])
			wanted.Add(x, p.Wanted[i])
		}
		f = plotting.Lines("x", "f(x)", yours, wanted)
	case len(p.Samples) > 0:
		f = plotting.Boundary(p.Perceptron, p.Samples)
		if len(p.Expected.Weights) > 0 {
			f.Compare("expected", p.Expected)
		}
	}
	if f.Err() == nil { // an answer may be too wrong to draw
		plotting.Show(f)
	}
}
