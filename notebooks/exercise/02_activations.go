package exercise

import (
	"fmt"
	"math"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// Saturating tests exercise 2.1: the function (1.5).
func Saturating(answer func(x float64) float64) Test {
	return function[float64, float64]{
		cases: vec(0, 0.5, 1, 2, -0.5, -1, -2, 0.999, 1.001, -1.001, 1e308, -1e308),
		call:  func(x float64) string { return "For x = " + written(x) + " your function" },
		right: perceptron.Saturating,
		wrong: []wrong[float64, float64]{
			{"the lower limit is 0, not −1", func(x float64) float64 { return max(0, min(x, 1)) }},
			{"only the upper limit is applied", func(x float64) float64 { return min(x, 1) }},
			{"only the lower limit is applied", func(x float64) float64 { return max(x, -1) }},
			{"the middle part is missing, which leaves the threshold (1.4)", perceptron.Bipolar},
		},
		draw: func(float64, float64) picture { return graphs(answer, perceptron.Saturating) },
	}.test(answer)
}

// sloped is a case for a function with a slope parameter.
type sloped struct{ slope, x float64 }

// slopedFunction is an exercise on such a function, whose parameter has the given
// symbol, for x from −far to far.
func slopedFunction(symbol string, far float64, answer func(slope, x float64) float64, right func(sloped) float64, wrongs ...wrong[sloped, float64]) Test {
	return function[sloped, float64]{
		cases: []sloped{{1, 0}, {1, 1}, {1, -1}, {2, 0}, {2, 1}, {0.5, -3}, {4, 0.25}, {1, far}, {1, -far}},
		call: func(in sloped) string {
			return fmt.Sprintf("For %s = %s and x = %s your function", symbol, written(in.slope), written(in.x))
		},
		right: right,
		wrong: wrongs,
		hint: func(_ sloped, got float64) string {
			if math.IsNaN(got) {
				return named("an exponential overflows: Inf / Inf is NaN. Build on the sigmoid, which divides only 1 by it")
			}
			return ""
		},
		draw: func(in sloped, _ float64) picture {
			if math.Abs(in.x) > 4 {
				return picture{}
			}
			return graphs(func(x float64) float64 { return answer(in.slope, x) }, func(x float64) float64 { return right(sloped{in.slope, x}) })
		},
	}.test(func(in sloped) float64 { return answer(in.slope, in.x) })
}

func sigmoid(in sloped) float64 { return perceptron.Sigmoid(in.slope)(in.x) }

// Tanh tests exercise 2.2: the function (1.7), for large x too.
func Tanh(answer func(alpha, x float64) float64) Test {
	return slopedFunction("α", 1000, answer, func(in sloped) float64 { return perceptron.Tanh(in.slope)(in.x) },
		wrong[sloped, float64]{"tanh(αx) is used; (1.7) is tanh(αx/2)", func(in sloped) float64 { return math.Tanh(in.slope * in.x) }},
		wrong[sloped, float64]{intDivision, func(sloped) float64 { return 0 }},
		wrong[sloped, float64]{"α is left out", func(in sloped) float64 { return math.Tanh(in.x / 2) }},
		wrong[sloped, float64]{"the sigmoid is moved down but not stretched", func(in sloped) float64 { return sigmoid(in) - 0.5 }})
}

// Steepness tests exercise 2.3: the β at which (1.6) has the slope 2 at x = 0.
func Steepness(answer func() float64) Test {
	return func(c *Checker) {
		beta := answer()
		c.Expect("For the slope at x = 0, your β = "+written(beta), beta/4, 2,
			Mistake(0.5, "β is taken for the slope itself; the slope is β·f·(1 − f), and f(0) = ½"),
			Mistake(1, "the slope is taken as β/2, which is the rule for α in (1.7)"),
			Mistake(0.125, "2 is divided by 4, where it should be multiplied"))
		c.remark = "At x = 0 the slope is β/4."
	}
}

// SigmoidSlope tests exercise 2.4: the derivative of (1.6).
func SigmoidSlope(answer func(beta, x float64) float64) Test {
	bell := func(in sloped) float64 { return sigmoid(in) * (1 - sigmoid(in)) }
	return slopedFunction("β", 10, answer, func(in sloped) float64 { return in.slope * bell(in) },
		wrong[sloped, float64]{"the factor β is left out", bell},
		wrong[sloped, float64]{"x stands where f(x) should", func(in sloped) float64 { return in.slope * in.x * (1 - in.x) }})
}
