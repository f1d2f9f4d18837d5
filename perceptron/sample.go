package perceptron

import (
	"errors"
	"fmt"
	"math"
)

// Class is one of the two answers that a perceptron can give.
type Class int

// The classes, with the values (1.16) that the teacher gives them.
const (
	L1 Class = +1
	L2 Class = -1
)

// String returns "L₁" or "L₂". Print a class with %+d to see +1 or -1.
func (c Class) String() string {
	switch c {
	case L1:
		return "L₁"
	case L2:
		return "L₂"
	}
	return fmt.Sprintf("Class(%d)", int(c))
}

// Sample is an input together with the teacher's answer for it.
type Sample struct {
	U []float64 // u₁ … u_N, without the constant u₀ = −1
	D Class     // d
}

// String gives the input and its class, as in "(0, 1) → L₁".
func (s Sample) String() string {
	return formatVector(s.U) + " → " + s.D.String()
}

// The kinds of bad data. Errors wrap one of them, for [errors.Is].
var (
	ErrSamples  = errors.New("perceptron: bad samples")
	ErrOptions  = errors.New("perceptron: bad options")
	ErrOverflow = errors.New("perceptron: overflow")
)

// Validate returns an error unless there is at least one sample, all have the
// same number of inputs, every input is finite, and every label is L1 or L2.
func Validate(samples []Sample) error {
	_, err := measure(samples)
	return err
}

// measure validates the samples and, in the same pass, finds R: the length of
// the longest extended input (1.12). R is +Inf if its square overflows.
func measure(samples []Sample) (radius float64, err error) {
	if len(samples) == 0 {
		return 0, fmt.Errorf("%w: there are no samples; give at least one", ErrSamples)
	}
	inputs, longest := len(samples[0].U), 0.0
	if inputs == 0 {
		return 0, fmt.Errorf("%w: sample 1 has no inputs; give it at least one", ErrSamples)
	}
	for k := range samples {
		s := &samples[k]
		if len(s.U) != inputs {
			return 0, fmt.Errorf("%w: sample %d has %s but sample 1 has %d; give every sample the same number",
				ErrSamples, k+1, count(len(s.U), "input"), inputs)
		}
		if (s.D-L2)&^(L1-L2) != 0 { // neither L1 nor L2, in a form that costs no mispredicted branch
			return 0, fmt.Errorf("%w: sample %d has the label %d; use +1 (L1) or -1 (L2), and for labels 0 and 1 write -1 in place of 0",
				ErrSamples, k+1, s.D)
		}
		square := dot(s.U, s.U)
		if !finite(square) {
			if i := firstNotFinite(s.U); i >= 0 {
				return 0, fmt.Errorf("%w: input %d of sample %d is %v; put a finite number there or leave the sample out",
					ErrSamples, i+1, k+1, s.U[i])
			}
		}
		if square > longest {
			longest = square
		}
	}
	return math.Sqrt(1 + longest), nil
}

func firstNotFinite(x []float64) int {
	for i := range x {
		if !finite(x[i]) {
			return i
		}
	}
	return -1
}
