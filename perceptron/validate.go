package perceptron

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
)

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
	if len(samples[0].U) == 0 {
		return 0, fmt.Errorf("%w: sample 1 has no inputs; give it at least one", ErrSamples)
	}
	// One core cannot draw a large set from memory as fast as several.
	const numbersPerCore = 1 << 21
	parts := min(runtime.GOMAXPROCS(0), 1+len(samples)/(1+numbersPerCore/len(samples[0].U)))
	radii, errs := make([]float64, parts), make([]error, parts)
	measurePart := func(j int) {
		radii[j], errs[j] = measureRange(samples, j*len(samples)/parts, (j+1)*len(samples)/parts)
	}
	var others sync.WaitGroup
	for j := 1; j < parts; j++ {
		others.Go(func() { measurePart(j) })
	}
	measurePart(0)
	others.Wait()
	return slices.Max(radii), cmp.Or(errs...)
}

// measureRange is measure for samples[from:to].
func measureRange(samples []Sample, from, to int) (radius float64, err error) {
	inputs, longest := len(samples[0].U), 0.0
	for k := from; k < to; k++ {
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
