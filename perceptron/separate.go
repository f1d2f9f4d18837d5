package perceptron

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Verdict says whether a perceptron can separate the samples, and shows why.
type Verdict struct {
	Separable bool

	// If they are separable:
	Perceptron Perceptron // classifies every sample correctly, with d·x = 1 at the nearest ones
	Margin     float64    // its [Perceptron.Margin]: positive, and +Inf if there is only one class

	// If they are not:
	Point []float64 // lies in the convex hulls of both classes, so no boundary has a side for it
	Mix   []float64 // Point is the mean of either class in which sample k has the share Mix[k] ≥ 0
}

// String gives the verdict and its evidence, as in
// "not separable: (0.5, 0.5) lies in the convex hulls of both classes".
func (v Verdict) String() string {
	switch {
	case !v.Separable:
		return "not separable: " + formatVector(v.Point) + " lies in the convex hulls of both classes"
	case math.IsInf(v.Margin, 1):
		return fmt.Sprintf("separable by %v: there is only one class", v.Perceptron)
	}
	return fmt.Sprintf("separable by %v, with margin %.4g", v.Perceptron, v.Margin)
}

// Separate decides whether any perceptron classifies all the samples correctly,
// which an epoch cap can only suggest.
//
// It finds the nearest points of the two classes' convex hulls. If they differ,
// the boundary halfway between them has the widest margin. If they coincide,
// that point would have to be on both sides of a boundary, so there is none.
//
// Either answer is checked against the samples before it is returned. Inputs are
// taken as on paper: hulls that only the rounding of a float64's last bit keeps
// apart, as it does 0.3 and 0.1 + 0.2, do meet. A real gap too narrow for
// [Perceptron.Sum] to see, below about 1e−12 of the inputs beside it, gives an
// error that wraps [ErrSamples].
func Separate(samples []Sample) (Verdict, error) {
	if err := Validate(samples); err != nil {
		return Verdict{}, err
	}
	first := samples[0]
	other := slices.IndexFunc(samples, func(s Sample) bool { return s.D != first.D })
	if other < 0 {
		return Verdict{Separable: true, Perceptron: Perceptron{make([]float64, len(first.U)), -float64(first.D)}, Margin: math.Inf(1)}, nil
	}

	// The margin is widest in the inputs' own units, so those come first. Where
	// rounding defeats them, each input is measured against its own size.
	h := newHulls(samples, other)
	for range 4 {
		h.approach()
		if p := h.boundary(); p.finite() {
			if margin := p.Margin(samples); margin > 0 {
				return Verdict{Separable: true, Perceptron: p, Margin: margin}, nil
			}
		}
		// Rounding can leave a crumb to a sample whose share is 0 on paper.
		for _, crumb := range []float64{0, 1e-14, 1e-10, 1e-6} {
			h.sweep(crumb)
			if h.meet() {
				return Verdict{Point: h.point(), Mix: h.mix}, nil
			}
		}
		h.rescale()
	}
	return Verdict{}, fmt.Errorf("%w: the classes come too close for float64 to tell whether they touch; "+
		"subtract from each input its typical value, or round the inputs to fewer digits", ErrSamples)
}

// boundary returns the perceptron that is normal to the gap between the hulls and
// lies halfway between the classes.
func (h *hulls) boundary() Perceptron {
	w := h.normal()
	low, high := math.Inf(1), math.Inf(-1) // the least sum in L1 and the greatest in L2
	for _, s := range h.samples {
		if x := dot(w, s.U); s.D == L1 {
			low = min(low, x)
		} else {
			high = max(high, x)
		}
	}
	half := low/2 - high/2
	for i := range w {
		w[i] /= half
		if math.Abs(w[i])*h.extent[i] <= tolerance { // noise beside d·x = 1
			w[i] = 0
		}
	}
	return Perceptron{w, add(low/2, high/2) / half}
}

// meet reports whether the two mixes are the same point, input by input, but for
// the rounding of the inputs (twice: typed, then scaled or shifted) and of the shares.
func (h *hulls) meet() bool {
	const rounding = 0x1p-53
	for i, gap := range h.exactGap() {
		allowed := 0.0
		for _, k := range h.support() {
			u, anchor := h.samples[k].U[i], h.samples[h.anchorOf(k)].U[i]
			allowed += h.mix[k] * (2*rounding*math.Abs(u) + math.Abs(rounding*u-rounding*anchor))
		}
		if !(math.Abs(gap) <= allowed) {
			return false
		}
	}
	return floats.Min(h.mix) >= 0
}

// point returns the mix of L1.
func (h *hulls) point() []float64 {
	point := make([]float64, len(h.gap))
	for _, k := range h.support() {
		if s := h.samples[k]; s.D == L1 {
			for i, u := range s.U {
				point[i] = add(point[i], h.mix[k]*u)
			}
		}
	}
	return point
}
