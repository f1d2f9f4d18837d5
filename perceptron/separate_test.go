package perceptron_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

// converted returns copies of the samples, with each uᵢ replaced by f(i, uᵢ).
func converted(samples []perceptron.Sample, f func(i int, u float64) float64) []perceptron.Sample {
	copies := slices.Clone(samples)
	for k, s := range samples {
		copies[k].U = make([]float64, len(s.U))
		for i, u := range s.U {
			copies[k].U[i] = f(i, u)
		}
	}
	return copies
}

func TestSeparateOnIrisAndDigitsInAnyUnits(t *testing.T) {
	iris, digits := dataset.Iris(), dataset.Digits()
	for name, units := range map[string]func(int, float64) float64{
		"as they are":    func(_ int, u float64) float64 { return u },
		"scaled":         func(_ int, u float64) float64 { return u * 1e6 },
		"shifted":        func(_ int, u float64) float64 { return u + 1000 },
		"unequal scales": func(i int, u float64) float64 { return u * math.Pow10(6*(i%4)-9) },
		"both":           func(i int, u float64) float64 { return u*math.Pow10(3*(i%4)-3) + 1000 },
	} {
		t.Run(name, func(t *testing.T) {
			separable := func(samples []perceptron.Sample) bool { return provenVerdict(t, converted(samples, units)).Separable }
			for _, species := range []string{"setosa", "versicolor", "virginica"} {
				assert.Equal(t, species == "setosa", separable(iris.OneAgainstRest(species)), species)
			}
			assert.False(t, separable(iris.Pair("versicolor", "virginica")))
			for digit := range 10 {
				assert.Equal(t, digit < 8, separable(digits.OneAgainstRest(strconv.Itoa(digit))), digit)
			}
		})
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

func TestSeparateOnALineThatRoundingBends(t *testing.T) {
	a, b := []float64{0.1656438923864631, -0.22142647361283166}, []float64{-0.17659564416978915, 0.011262751463985546}
	ends := twoClasses(nil, [][]float64{{0.6219632744614662, -0.5316787737152546}, {-1.203314253838546, 0.7093304266944371}})
	assert.False(t, provenVerdict(t, append(ends, twoClasses([][]float64{a, b}, [][]float64{a})...)).Separable)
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
