package perceptron_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// exactlySeparable decides in rational arithmetic whether shares λ ≥ 0 exist with
// Σλdu = 0, Σλd = 0 and Σλ = 1, by phase one of the simplex method with Bland's rule.
func exactlySeparable(samples []perceptron.Sample) bool {
	n, inputs := len(samples), len(samples[0].U)
	rows := make([][]big.Rat, inputs+3) // the equations, then their sum: the cost
	basic := make([]int, inputs+2)
	for i := range rows {
		rows[i] = make([]big.Rat, n+1)
	}
	cost := rows[inputs+2]
	for i := range basic {
		basic[i] = n + i
		for k, s := range samples {
			rows[i][k].SetFloat64(float64(s.D) * slices.Concat(s.U, []float64{1, float64(s.D)})[i])
			cost[k].Add(&cost[k], &rows[i][k])
		}
	}
	rows[inputs+1][n].SetInt64(1)
	cost[n].SetInt64(1)
	for {
		enter := slices.IndexFunc(cost[:n], func(c big.Rat) bool { return c.Sign() > 0 })
		if enter < 0 {
			return cost[n].Sign() > 0
		}
		leave, least := -1, new(big.Rat)
		for i := range basic {
			if rows[i][enter].Sign() > 0 {
				ratio := new(big.Rat).Quo(&rows[i][n], &rows[i][enter])
				if order := ratio.Cmp(least); leave < 0 || order < 0 || order == 0 && basic[i] < basic[leave] {
					leave, least = i, ratio
				}
			}
		}
		basic[leave] = enter
		for i, row := range rows {
			if i != leave {
				factor := new(big.Rat).Quo(&row[enter], &rows[leave][enter])
				for k := range row {
					row[k].Sub(&row[k], new(big.Rat).Mul(factor, &rows[leave][k]))
				}
			}
		}
	}
}

// latticeProblem returns a few samples on a small grid of whole numbers, where
// duplicate, collinear and barely touching points are the rule.
func latticeProblem(r *rand.Rand) []perceptron.Sample {
	inputs, reach := 1+r.IntN(5), 1+r.IntN(4)
	vector := func() []float64 {
		u := make([]float64, inputs)
		for i := range u {
			u[i] = float64(r.IntN(2*reach+1) - reach)
		}
		return u
	}
	teacher := perceptron.Perceptron{Weights: vector(), Threshold: float64(r.IntN(3) - 1)}
	blur := float64(r.IntN(3))
	samples := make([]perceptron.Sample, 2+r.IntN(6*inputs))
	for k := range samples {
		u := vector()
		samples[k] = perceptron.Sample{U: u, D: teacher.Classify(u)}
		if math.Abs(teacher.Sum(u)) <= blur && r.IntN(2) == 0 {
			samples[k].D *= -1
		}
	}
	return samples
}

// thinProblem returns whole numbers up to a million, all within a few units of a
// slanted plane, so that the gap or the overlap is minute.
func thinProblem(r *rand.Rand) []perceptron.Sample {
	slopes := make([]int, 1+r.IntN(4))
	for i := range slopes {
		slopes[i] = r.IntN(7) - 3
	}
	samples := make([]perceptron.Sample, 4+r.IntN(16))
	for k := range samples {
		d := 2*r.IntN(2) - 1
		u := []float64{float64(d * (r.IntN(5) - 1))}
		for _, slope := range slopes {
			x := r.IntN(2e6) - 1e6
			u[0] += float64(slope * x)
			u = append(u, float64(x))
		}
		samples[k] = perceptron.Sample{U: u, D: perceptron.Class(d)}
	}
	return samples
}

// flatProblem returns a lattice problem with two more inputs that repeat what the
// others say, so that the samples lie in a subspace.
func flatProblem(r *rand.Rand) []perceptron.Sample {
	samples := latticeProblem(r)
	for k, s := range samples {
		samples[k].U = append(samples[k].U, floats.Sum(s.U), 3*s.U[0]-s.U[len(s.U)-1])
	}
	return samples
}

// inOtherUnits returns the samples with each input shifted and given a decimal
// exponent, as they would be typed. On paper that changes no verdict.
func inOtherUnits(r *rand.Rand, samples []perceptron.Sample) []perceptron.Sample {
	changed := make([]perceptron.Sample, len(samples))
	for i := range samples[0].U {
		shift := []float64{0, 0, 7, 1e4, -1e6}[r.IntN(5)]
		exponent := []int{0, -1, -1, -3, 6, -9, 12}[r.IntN(7)]
		for k, s := range samples {
			u, _ := strconv.ParseFloat(fmt.Sprintf("%.0fe%d", s.U[i]+shift, exponent), 64)
			changed[k] = perceptron.Sample{U: append(changed[k].U, u), D: s.D}
		}
	}
	return changed
}

func TestSeparateAgreesWithExactArithmetic(t *testing.T) {
	for name, problem := range map[string]func(*rand.Rand) []perceptron.Sample{"lattice": latticeProblem, "thin": thinProblem, "flat": flatProblem} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
			samples := problem(r)
			want := exactlySeparable(samples)
			require.Equal(t, want, provenVerdict(t, samples).Separable, samples)
			for range 3 {
				typed := inOtherUnits(r, samples)
				require.Equal(t, want, provenVerdict(t, typed).Separable, typed)

				twin := typed[r.IntN(len(typed))]
				twin.D *= -1
				require.False(t, provenVerdict(t, append(typed, twin)).Separable, "%v with %v", typed, twin)
			}
		}))
	}
}
