package plotting

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot/vg"

	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

// spy returns the pen that the figure's first plot is drawn with, once it is.
func spy(f *Figure) *pen {
	seen := new(pen)
	f.Plots[0].Add(layer(func(p pen) { *seen = p }))
	return seen
}

func TestShadingAgreesWithClassify(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func() float64 { return []float64{0, 0, 1, -1, 0.3, -2.5, 40}[random.IntN(7)] }
	for range 40 {
		p := weights(draw(), draw(), draw())
		f := Boundary(p, nil)
		seen := spy(f)
		picture, err := f.raster()
		require.NoError(t, err)
		agree := 0
		for range 200 {
			u := []float64{4*random.Float64() - 2, 4*random.Float64() - 2}
			at := seen.at(u[0], u[1])
			pixel := picture.RGBAAt(int(at.X.Dots(96*density)), picture.Rect.Dy()-1-int(at.Y.Dots(96*density)))
			if distance := math.Abs(p.Distance(u)); distance == 0 || distance > 0.02 {
				require.NotEqual(t, shade(-p.Classify(u)), pixel, "%v at %v", p, u)
			}
			if pixel == shade(p.Classify(u)) {
				agree++
			}
		}
		require.Greater(t, agree, 160, "%v: all but the lines is shaded", p)
	}
}

func TestTheLineIsWhereTheSumIsZero(t *testing.T) {
	square := []xy{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
	for l, want := range map[line][]xy{
		{1, 0, 0.5}:  {{0.5, -1}, {0.5, 1}},
		{0, -1, 0.5}: {{1, -0.5}, {-1, -0.5}},
		{1, 1, 0}:    {{1, -1}, {-1, 1}},
		{1, 1, 3}:    nil,
		{0, 0, 0}:    nil,
	} {
		_, crossing := l.cut(square)
		assert.ElementsMatch(t, want, crossing, "%v", l)
	}
}

func TestScalesStayEqualWhenRestyled(t *testing.T) {
	for _, size := range [][2]vg.Length{{336, 300}, {600, 200}, {200, 500}} {
		f := Boundary(weights(1, 2, 1), dataset.OR())
		f.Width, f.Height, f.Plots[0].X.Max = size[0], size[1], 5
		seen := spy(f)
		require.NoError(t, f.Save(t.TempDir()+"/f.svg"))
		unit := seen.at(1, 1).Sub(seen.at(0, 0))
		assert.InEpsilon(t, float64(unit.X), float64(unit.Y), 1e-3)
	}
}

func TestColumnsOfUnlikeSizeFillTheView(t *testing.T) {
	f := Boundary(weights(1, 0.001, 80), []perceptron.Sample{{U: []float64{20, 30000}, D: -1}, {U: []float64{60, 90000}, D: 1}})
	assert.Less(t, f.Plots[0].X.Max, 100.0)
	for _, k := range f.legend {
		assert.NotEqual(t, "direction of w", k.label, "it would not look perpendicular")
	}
}

func TestJumpsAreFoundAndSlopesAreNot(t *testing.T) {
	g := trace(perceptron.Bipolar, -4, 4)
	assert.Len(t, g.pieces, 2)
	assert.Equal(t, []xy{{0, 1}}, g.filled)
	assert.Contains(t, g.open, xy{0, -1})
	strict := func(x float64) float64 { return -perceptron.Unipolar(0.31 - x) }
	assert.Equal(t, []xy{{0.31, -1}}, trace(strict, -4, 4).filled)
	for _, smooth := range []perceptron.Activation{perceptron.Saturating, perceptron.Sigmoid(1e6), math.Exp, math.Cbrt} {
		assert.Len(t, trace(smooth, -4, 4).pieces, 1)
	}
}

func TestHullKeepsOnlyTheCorners(t *testing.T) {
	assert.Equal(t, []xy{{0, 0}, {2, 0}, {2, 2}, {0, 2}}, hull([]xy{{1, 1}, {2, 2}, {0, 0}, {1, 0}, {2, 0}, {0, 2}, {0, 0}}))
	assert.Equal(t, []xy{{0, 0}, {2, 2}}, hull([]xy{{1, 1}, {2, 2}, {0, 0}}))
}

func TestSpreadKeepsBothEndsAndTheLimit(t *testing.T) {
	for total := 1; total < 100; total++ {
		var kept []int
		for n := 1; n <= total; n++ {
			if spread(n, total, 9) {
				kept = append(kept, n)
			}
		}
		require.Len(t, kept, min(total, 9))
		require.Equal(t, []int{1, total}, []int{kept[0], kept[len(kept)-1]})
	}
}

func TestThePaletteKeepsFlatColours(t *testing.T) {
	reduced := paletted(perceptron.Must(gallery()["training"].raster()))
	for _, c := range []color.Color{white, ink, blue, orange, yellow, shade(perceptron.L1), shade(perceptron.L2)} {
		assert.Contains(t, reduced.Palette, c)
	}
}
