package plotting

import (
	"math"

	"gonum.org/v1/plot"
)

// roundTicks marks up to seven multiples of 1, 2 or 5 times a power of ten.
type roundTicks struct {
	least float64 // the smallest step: 1 for an axis that counts things
}

func (r roundTicks) Ticks(low, high float64) []plot.Tick {
	rough := (high - low) / 6.5
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*power >= rough {
			step = multiple * power
		}
	}
	step = max(step, r.least)
	var ticks []plot.Tick
	for i := range 8 {
		if value := (math.Ceil(low/step) + float64(i)) * step; value <= high {
			ticks = append(ticks, plot.Tick{Value: value, Label: typeset(value)})
		}
	}
	return ticks
}

// logTicks marks powers of ten, and their doubles and halves on a short axis.
type logTicks struct{}

func (logTicks) Ticks(low, high float64) []plot.Tick {
	multiples := []float64{1}
	if high < 300*low {
		multiples = []float64{1, 2, 5}
	}
	first, last := math.Floor(math.Log10(low)), math.Log10(high)
	var ticks []plot.Tick
	for exponent := first; exponent <= last; exponent += math.Ceil((last - first + 1) / 10) {
		for _, multiple := range multiples {
			if value := multiple * math.Pow(10, exponent); low <= value && value <= high {
				ticks = append(ticks, plot.Tick{Value: value, Label: typeset(value)})
			}
		}
	}
	return ticks
}
