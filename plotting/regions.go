package plotting

import (
	"gonum.org/v1/plot/vg"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// Regions shades the plane by the class that classify gives to each point, and
// draws the samples with the mistakes ringed. Unlike [Boundary], it can show
// curved and broken boundaries.
func Regions(classify func(u []float64) perceptron.Class, samples []perceptron.Sample) *Figure {
	pl := newPlane(samples)
	if classify == nil {
		pl.fail("there is no function to classify with; give one")
	}
	if pl.err != nil {
		return pl.Figure
	}
	pl.add(func(p pen) {
		p.FillPolygon(shade(perceptron.L2), p.points(view(p.plot)...))
		p.fillWhere(func(at xy) bool { return classify([]float64{at.x, at.y}) == perceptron.L1 })
		p.grid(white)
	})
	pl.heading("the regions of L₁ and L₂", countMistakes(pl.addSamples(classify)))
	return pl.Figure
}

// fillWhere gives the shade of L₁ to the points that pass the test, in thin strips
// that form one path, so that no seams show.
func (p pen) fillWhere(inside func(xy) bool) {
	const n = 400
	corner := view(p.plot)
	at := func(column, row float64) xy {
		return xy{corner[0].towards(corner[2], column/n).x, corner[0].towards(corner[2], row/n).y}
	}
	var path vg.Path
	for row := 0.0; row < n; row++ {
		for column := 0.0; column < n; column++ {
			from := column
			for column < n && inside(at(column+0.5, row+0.5)) {
				column++
			}
			if column > from {
				ends := p.points(at(from, row), at(column, row+1))
				path = append(path, vg.Rectangle{Min: ends[0], Max: ends[1]}.Path()...)
			}
		}
	}
	if len(path) > 0 {
		p.SetColor(shade(perceptron.L1))
		p.Fill(path)
	}
}
