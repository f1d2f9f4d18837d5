package perceptron

import (
	"math"
	"strconv"
	"strings"
)

// Format writes numbers as a learner would: 0.3 for 0.30000000000000004, and
// never -0. One number stands alone, and several form a vector, "(1, -0.5)".
// It keeps 12 significant digits, and every digit of a whole number below 10¹⁵.
func Format(x ...float64) string {
	if len(x) == 1 {
		return formatNumber(x[0])
	}
	return formatVector(x)
}

func formatNumber(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', 12, 64)
}

func formatVector(x []float64) string {
	parts := make([]string, len(x))
	for i := range x {
		parts[i] = formatNumber(x[i])
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// count writes "1 epoch" or "4 epochs".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
