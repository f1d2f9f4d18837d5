package perceptron

import (
	"cmp"
	"fmt"
	"math/rand/v2"
)

// Options says how to train. The zero value works.
type Options struct {
	Eta       float64    // η, with 0 < η ≤ 1; 0 means 0.5, for which a correction adds ±u
	MaxEpochs int        // the cap on passes through the samples; 0 means 1000
	Start     Perceptron // w(0); nil Weights are zeros
	Shuffle   bool       // take the samples in a new random order in each epoch
	Seed      uint64     // fixes those orders
}

// Result is how training ended.
type Result struct {
	Perceptron  Perceptron // the last weights
	Converged   bool       // the last epoch had no correction, so every sample is classified correctly
	Epochs      int        // passes through the samples, the clean one included
	Corrections int        // steps at which y differed from d
}

// String reports the outcome in a sentence or two.
func (r Result) String() string {
	epochs, corrections := count(r.Epochs, "epoch"), count(r.Corrections, "correction")
	if r.Converged {
		return fmt.Sprintf("converged in %s, with %s: %v", epochs, corrections, r.Perceptron)
	}
	return fmt.Sprintf("stopped at the cap of %s, with %s: %v (more epochs may or may not help)",
		epochs, corrections, r.Perceptron)
}

// Train applies the rule (1.18) to the samples until a whole epoch needs no
// correction, or for o.MaxEpochs epochs. Reaching the cap is not an error, and
// proves nothing about the samples: [Separate] tells slow from impossible.
// Train changes neither the samples nor o.Start.
func Train(samples []Sample, o Options) (Result, error) {
	r, err := newRun(samples, o)
	if err != nil {
		return Result{}, err
	}
	if err := r.loop(nil); err != nil {
		return Result{}, err
	}
	return r.Result, nil
}

// Must returns v, and panics if err is not nil. It keeps a notebook's cell short:
//
//	result := perceptron.Must(perceptron.Train(samples, options))
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// run is the state of one training run.
type run struct {
	Result
	samples   []Sample
	radius    float64 // R, the length of the longest extended input
	eta       float64
	maxEpochs int
	random    *rand.Rand // nil unless shuffling
	order     []int
}

// newRun checks the arguments and fills in the defaults.
func newRun(samples []Sample, o Options) (*run, error) {
	radius, err := measure(samples)
	if err != nil {
		return nil, err
	}
	if !(o.Eta >= 0 && o.Eta <= 1) {
		return nil, fmt.Errorf("%w: Eta is %v; choose 0 < η ≤ 1, such as 0.5", ErrOptions, o.Eta)
	}
	if o.MaxEpochs < 0 {
		return nil, fmt.Errorf("%w: MaxEpochs is %d; choose 1 or more", ErrOptions, o.MaxEpochs)
	}
	start := o.Start.clone()
	if len(start.Weights) == 0 {
		start.Weights = make([]float64, len(samples[0].U))
	}
	if err := start.fits(samples, "Start"); err != nil {
		return nil, err
	}
	for i, w := range start.Weights {
		start.Weights[i] = unsignedZero(w)
	}
	start.Threshold = unsignedZero(start.Threshold)

	r := &run{
		Result:    Result{Perceptron: start},
		samples:   samples,
		radius:    radius,
		eta:       cmp.Or(o.Eta, 0.5),
		maxEpochs: cmp.Or(o.MaxEpochs, 1000),
	}
	if o.Shuffle {
		r.random = rand.New(rand.NewPCG(o.Seed, 0))
		r.order = r.random.Perm(len(samples))
	}
	return r, nil
}

// nextOrder returns the samples' indices for a new epoch, or nil for the given order.
func (r *run) nextOrder() []int {
	if r.random != nil {
		r.random.Shuffle(len(r.order), func(i, j int) { r.order[i], r.order[j] = r.order[j], r.order[i] })
	}
	return r.order
}
