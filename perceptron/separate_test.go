package perceptron_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

// twoClasses returns the samples of L1 followed by those of L2.
func twoClasses(l1, l2 [][]float64) (samples []perceptron.Sample) {
	for _, u := range l1 {
		samples = append(samples, perceptron.Sample{U: u, D: perceptron.L1})
	}
	for _, u := range l2 {
		samples = append(samples, perceptron.Sample{U: u, D: perceptron.L2})
	}
	return samples
}

// provenVerdict calls Separate, and checks the evidence that it gives.
func provenVerdict(t require.TestingT, samples []perceptron.Sample) perceptron.Verdict {
	v, err := perceptron.Separate(samples)
	require.NoError(t, err)
	if v.Separable {
		require.Zero(t, v.Perceptron.Mistakes(samples))
		require.Positive(t, v.Margin)
		require.Equal(t, v.Perceptron.Margin(samples), v.Margin)
		return v
	}
	require.Len(t, v.Mix, len(samples))
	require.GreaterOrEqual(t, slices.Min(v.Mix), 0.0)
	size := make([]float64, len(v.Point))
	for k, s := range samples {
		for i, u := range s.U {
			size[i] += v.Mix[k] * math.Abs(u)
		}
	}
	for _, class := range []perceptron.Class{perceptron.L1, perceptron.L2} {
		total, mean := 0.0, make([]float64, len(v.Point))
		for k, s := range samples {
			if s.D == class {
				total += v.Mix[k]
				for i, u := range s.U {
					mean[i] += v.Mix[k] * u
				}
			}
		}
		require.InDelta(t, 1, total, 1e-13)
		for i := range mean {
			require.InDelta(t, v.Point[i], mean[i], 2e-12*size[i])
		}
	}
	return v
}

func TestSeparateCountsThresholdFunctions(t *testing.T) {
	for inputs, want := range map[int]int{1: 4, 2: 14, 3: 104, 4: 1882} {
		samples := make([]perceptron.Sample, 1<<inputs)
		for k := range samples {
			for i := range inputs {
				samples[k].U = append(samples[k].U, float64(k>>i&1))
			}
		}
		separable := 0
		for function := range 1 << len(samples) {
			for k := range samples {
				samples[k].D = perceptron.Class(2*(function>>k&1) - 1)
			}
			if provenVerdict(t, samples).Separable {
				separable++
			}
		}
		assert.Equal(t, want, separable, "%d inputs", inputs)
	}
}

func TestSeparateOnIrisAndDigits(t *testing.T) {
	iris, digits := dataset.Iris(), dataset.Digits()
	for _, species := range []string{"setosa", "versicolor", "virginica"} {
		assert.Equal(t, species == "setosa", provenVerdict(t, iris.OneAgainstRest(species)).Separable, species)
	}
	assert.False(t, provenVerdict(t, iris.Pair("versicolor", "virginica")).Separable)
	for digit := range 10 {
		assert.Equal(t, digit < 8, provenVerdict(t, digits.OneAgainstRest(strconv.Itoa(digit))).Separable, digit)
	}
}

func TestSeparateFindsTheWidestMargin(t *testing.T) {
	type rows = [][]float64
	for name, c := range map[string]struct {
		l1, l2 rows
		margin float64
	}{
		"AND":                    {rows{{1, 1}}, rows{{0, 0}, {0, 1}, {1, 0}}, math.Sqrt2 / 4},
		"duplicates":             {rows{{1, 1}, {1, 1}}, rows{{4, 5}, {4, 5}, {4, 5}}, 2.5},
		"collinear":              {rows{{0, 0}, {3, 4}}, rows{{6, 8}, {9, 12}}, 2.5},
		"shifted":                {rows{{1000.1}, {1000.2}}, rows{{1000.3}}, 0.05},
		"constant input":         {rows{{1e9, 0}}, rows{{1e9, 1e-9}}, 5e-10},
		"just off a line":        {rows{{0, 0}, {1, 1}}, rows{{0.5, 0.5 + 1e-10}}, 1e-10 / math.Sqrt2 / 2},
		"very different columns": {rows{{-1e9, 1e-9}, {1e9, 1e-9}}, rows{{-3e9, 0}, {2e9, 0}}, 5e-10},
		"tiny gap at zero":       {rows{{1}, {1e-30}}, rows{{-1}, {0}}, 5e-31},
		"far outlier":            {rows{{1e18, 3}, {1, 0}, {1, 1}}, rows{{0, 0}, {0, 1}}, 0.5},
		"huge":                   {rows{{1e300, 1e300}}, rows{{0, 1e300}, {1e300, 0}}, 1e300 * math.Sqrt2 / 4},
		"minute":                 {rows{{1e-300, 1e-300}}, rows{{0, 1e-300}, {1e-300, 0}}, 1e-300 * math.Sqrt2 / 4},
		"huge beside minute":     {rows{{1e300, 1e-300}}, rows{{1e300, 0}}, 5e-301},
	} {
		t.Run(name, func(t *testing.T) {
			assert.InEpsilon(t, c.margin, provenVerdict(t, twoClasses(c.l1, c.l2)).Margin, 1e-5)
		})
	}
}

func TestSeparateFindsTheCommonPoint(t *testing.T) {
	type rows = [][]float64
	for name, c := range map[string]struct {
		l1, l2 rows
		point  string
	}{
		"XOR":                {rows{{0, 1}, {1, 0}}, rows{{0, 0}, {1, 1}}, "(0.5, 0.5)"},
		"bipolar XOR":        {rows{{-0.1, 0.1}, {0.1, -0.1}}, rows{{-0.3, -0.3}, {0.7, 0.7}}, "(0, 0)"},
		"contradiction":      {rows{{5, 5}, {1, 2}}, rows{{0, 0}, {1, 2}}, "(1, 2)"},
		"all zero":           {rows{{0, 0}}, rows{{0, 0}}, "(0, 0)"},
		"collinear on paper": {rows{{0.1, 0.7}, {0.3, 0.9}}, rows{{0.2, 0.8}}, "(0.2, 0.8)"},
		"and shifted":        {rows{{1000.1, 0.1}, {1000.3, 0.3}}, rows{{1000.2, 0.2}}, "(1000.2, 0.2)"},
		"0.1 + 0.2":          {rows{{0.3}}, rows{{0.30000000000000004}}, "0.3"},
		"barely inside":      {rows{{0, 0}, {2, 0}, {1, 1}}, rows{{1, 1e-20}}, "(1, 1e-20)"},
		"huge":               {rows{{0, 1e300}, {1e300, 0}}, rows{{0, 0}, {1e300, 1e300}}, "(5e+299, 5e+299)"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.point, perceptron.Format(provenVerdict(t, twoClasses(c.l1, c.l2)).Point...))
		})
	}
}

func TestSeparateOneClass(t *testing.T) {
	rows := [][]float64{{1, 2}, {-3, 4}}
	assert.Equal(t, "separable by w = (0, 0), v = -1: there is only one class", provenVerdict(t, twoClasses(rows, nil)).String())
	assert.Equal(t, "separable by w = (0, 0), v = 1: there is only one class", provenVerdict(t, twoClasses(nil, rows)).String())
}

func TestSeparateRefusesAGapThatSumCannotSee(t *testing.T) {
	for _, u := range []float64{1 + 1e-12, 1 + 1e-13, 1 + 1e-14, 1 + 1e-15} {
		_, err := perceptron.Separate(twoClasses([][]float64{{1}}, [][]float64{{u}}))
		require.ErrorIs(t, err, perceptron.ErrSamples)
		require.ErrorContains(t, err, "too close")
		assert.True(t, provenVerdict(t, twoClasses([][]float64{{0}}, [][]float64{{u - 1}})).Separable, "the remedy works")
	}
}

func TestSeparateValidates(t *testing.T) {
	_, err := perceptron.Separate(twoClasses([][]float64{{1}}, [][]float64{{math.NaN()}}))
	assert.ErrorContains(t, err, "input 1 of sample 2 is NaN")
}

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
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 10 {
			samples := latticeProblem(r)
			want := exactlySeparable(samples)
			require.Equal(t, want, provenVerdict(t, samples).Separable, samples)
			samples = inOtherUnits(r, samples)
			require.Equal(t, want, provenVerdict(t, samples).Separable, samples)
		}
	})
}
