package perceptron

import (
	"fmt"
	"math"
)

// correct is the training rule (1.18):
//
//	w(n+1) = w(n) + η [d(n) − y(n)] u(n)
//
// The threshold v is the weight w₀ of the constant input u₀ = −1.
func (r *run) correct(d, y Class, u []float64) {
	p := &r.Perceptron
	change := r.eta * float64(d-y)
	addScaled(p.Weights, change, u, r.radius) // wᵢ += change·uᵢ
	p.Threshold = add(p.Threshold, change*-1) // w₀ += change·u₀
}

// watcher is told of each step once it is over: the sample's index, the sum and
// the output. It returns false to stop the run.
type watcher func(k int, x float64, y Class) bool

// loop is the one training loop. It shows the samples again and again, until an
// epoch needs no correction or the epochs run out. watch may be nil.
func (r *run) loop(watch watcher) error {
	p := &r.Perceptron
	hurry := watch == nil && r.order == nil && len(p.Weights) < narrow
	for !r.Converged && r.Epochs < r.maxEpochs {
		r.Epochs++
		earlier, order, ceiling := r.Corrections, r.nextOrder(), p.ceiling(r.radius)
		for n := 0; n < len(r.samples); n++ {
			if hurry {
				n += p.plainlyRight(r.samples[n:], ceiling)
			}
			k := n
			if order != nil {
				k = order[n]
			}
			u, d := r.samples[k].U, r.samples[k].D

			x := dot(p.Weights, u) - p.Threshold    // (1.11)
			if !(math.Abs(x) > tolerance*ceiling) { // rare: perhaps 0 on paper, or an overflow
				if x = p.settle(x, u); !finite(x) {
					return r.overflow(k)
				}
			}
			y := sgn(x) // (1.17)
			if y != d { // otherwise (1.18) adds nothing
				r.correct(d, y, u)
				r.Corrections++
				if ceiling += r.rise(); ceiling > math.MaxFloat64 && !p.finite() {
					return r.overflow(k)
				}
			}

			if watch != nil && !watch(k, x, y) {
				return nil
			}
		}
		r.Converged = r.Corrections == earlier
	}
	return nil
}

func (r *run) overflow(k int) error {
	return fmt.Errorf("%w: at sample %d of epoch %d the weights or their sum grew too large for a float64; scale the inputs and the start down",
		ErrOverflow, k+1, r.Epochs)
}
