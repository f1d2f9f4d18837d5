package bench

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/perceptron-lab/perceptronlab/perceptron"
	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

// BenchmarkSeparate races Separate against SciPy's linprog, which looks for any
// separating weights, not the best. The two must reach the same verdict.
func BenchmarkSeparate(b *testing.B) {
	python := startRival(b)
	run := func(name string, samples []perceptron.Sample) {
		b.Run(name, func(b *testing.B) {
			separate := func() bool { return perceptron.Must(perceptron.Separate(samples)).Separable }
			status := map[bool]int{true: 0, false: 2}[separate()] // linprog's "solved" and "infeasible"
			python.load(b, samples)
			python.race(b, func() { separate() }, status, "separate")
		})
	}
	iris, digits := dataset.Iris(), dataset.Digits()
	for _, species := range []string{"setosa", "versicolor", "virginica"} {
		run("iris/"+species, iris.OneAgainstRest(species))
	}
	run("iris/versicolor-virginica", iris.Pair("versicolor", "virginica"))
	for digit := range 10 {
		run(fmt.Sprint("digits/", digit), digits.OneAgainstRest(strconv.Itoa(digit)))
	}
	run("digits/3-8", digits.Pair("3", "8"))
	for _, shape := range [][2]int{{100_000, 2}, {20_000, 20}, {5000, 100}, {400, 200}, {100, 2000}} {
		for _, noise := range []float64{0, 0.03} {
			run(fmt.Sprintf("cloud/%dx%d/noise=%v", shape[0], shape[1], noise), noisyCloud(shape[0], shape[1], noise))
		}
	}
}
