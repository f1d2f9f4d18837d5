package exercise

import (
	"fmt"
	"math"
	"slices"

	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

// ReadConfusion tests exercise 7.2: two shares from a table with the rows 40, 10 and 20, 130.
func ReadConfusion(answer func() (accuracy, found float64)) Test {
	return func(c *Checker) {
		const hits, misses, falseAlarms, rejections = 40.0, 10.0, 20.0, 130.0
		const all = hits + misses + falseAlarms + rejections
		const downColumn = "you read down the column, not along the row"
		accuracy, found := answer()
		c.Expect("For the accuracy, your answer", accuracy, (hits+rejections)/all,
			Mistake(100*(hits+rejections)/all, "the share is given as a percentage"),
			Mistake((misses+falseAlarms)/all, "the mistakes are counted, not the right answers"), Mistake(0, intDivision))
		c.Expect("For the share of L₁ that is found, your answer", found, hits/(hits+misses),
			Mistake(hits/(hits+falseAlarms), downColumn), Mistake(0.67, downColumn),
			Mistake(hits/all, "you divide by all the samples, not by those of L₁"), Mistake(0, intDivision))
	}
}

// columns is a case for scaling: one input's values in the two parts.
type columns struct{ train, test []float64 }

// Scale tests exercise 7.3: test values, scaled by the training values' mean and standard deviation.
func Scale(answer func(train, test []float64) []float64) Test {
	// scaled fits on some values, lets bend alter the spread, and scales others.
	scaled := func(fitOn, values []float64, bend func(spread float64) float64) (out []float64) {
		var samples []perceptron.Sample
		for _, u := range fitOn {
			samples = append(samples, sample(1, u))
		}
		s := perceptron.Must(dataset.FitScale(samples))
		for _, u := range values {
			out = append(out, (u-s.Mean[0])/bend(s.Spread[0]))
		}
		return out
	}
	unchanged := func(spread float64) float64 { return spread }
	return function[columns, []float64]{
		cases: []columns{{vec(1, 3), vec(2, 4)}, {vec(10, 30), vec(0, 50)}, {vec(0, 0, 0, 0, 10), vec(2, 10, -6)}, {vec(-7, -1), vec(-4, 5, 2)}},
		call: func(in columns) string {
			return fmt.Sprintf("For train = %s and test = %s your function", written(in.train), written(in.test))
		},
		right: func(in columns) []float64 { return scaled(in.train, in.test, unchanged) },
		wrong: []wrong[columns, []float64]{
			{"the scale is fitted on the test part", func(in columns) []float64 { return scaled(in.test, in.test, unchanged) }},
			{"the scale is fitted on both parts, so that the test part leaks into training", func(in columns) []float64 {
				return scaled(slices.Concat(in.train, in.test), in.test, unchanged)
			}},
			{"you divide by the variance, the mean of the squares, and not by its square root", func(in columns) []float64 {
				return scaled(in.train, in.test, func(spread float64) float64 { return spread * spread })
			}},
			{"the squares are divided by one less than their number; here it is by their number", func(in columns) []float64 {
				n := float64(len(in.train))
				return scaled(in.train, in.test, func(spread float64) float64 { return spread * math.Sqrt(n/(n-1)) })
			}},
		},
	}.test(func(in columns) []float64 { return answer(slices.Clone(in.train), slices.Clone(in.test)) })
}

// Winner tests exercise 7.4: the index of the largest sum.
func Winner(answer func(sums []float64) int) Test {
	largest := func(sums []float64) int { return slices.Index(sums, slices.Max(sums)) }
	return function[[]float64, int]{
		cases: [][]float64{vec(3, -1), vec(-1, 3), vec(1, 5, -2), vec(5, 1, -2), vec(-9, 2, 1), vec(-4, -1, -7), vec(-2, -3, 0), vec(7)},
		call:  func(sums []float64) string { return "For the sums " + written(sums) + " your function" },
		right: largest,
		wrong: []wrong[[]float64, int]{
			{"the search for the largest sum starts from 0, so that it fails when none is positive", func(sums []float64) int {
				if slices.Max(sums) <= 0 {
					return 0
				}
				return largest(sums)
			}},
			{"the first perceptron that says L₁ wins, though a later one is surer", func(sums []float64) int {
				return max(0, slices.IndexFunc(sums, func(x float64) bool { return x >= 0 }))
			}},
			{"the sum is returned, not its index", func(sums []float64) int { return int(slices.Max(sums)) }},
		},
	}.test(func(sums []float64) int { return answer(slices.Clone(sums)) })
}
