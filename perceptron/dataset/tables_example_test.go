package dataset_test

import (
	"fmt"

	"github.com/perceptron-lab/perceptronlab/perceptron/dataset"
)

func ExampleIris() {
	fmt.Println(dataset.Iris())
	// Output: 150 rows; inputs: sepal_length, sepal_width, petal_length, petal_width; labels: setosa, versicolor, virginica
}

func ExampleDigits() {
	digits := dataset.Digits()
	fmt.Println(len(digits.U), "images of", len(digits.Names), "pixels")
	fmt.Println("the top row of a", digits.Labels[0], "is", digits.U[0][:8])
	// Output:
	// 1797 images of 64 pixels
	// the top row of a 0 is [0 0 5 13 9 1 0 0]
}

func ExampleLabelled_Select() {
	petals := dataset.Iris().Select("petal_width", "petal_length")
	fmt.Println(petals.Names, petals.U[0], petals.Labels[0])
	// Output: [petal_width petal_length] [0.2 1.4] setosa
}

func ExampleLabelled_OneAgainstRest() {
	samples := dataset.Iris().OneAgainstRest("setosa")
	fmt.Println(len(samples), samples[0], samples[149])
	// Output: 150 (5.1, 3.5, 1.4, 0.2) → L₁ (5.9, 3, 5.1, 1.8) → L₂
}

func ExampleLabelled_Pair() {
	samples := dataset.Iris().Pair("virginica", "versicolor")
	fmt.Println(len(samples), samples[0], samples[99])
	// Output: 100 (7, 3.2, 4.7, 1.4) → L₂ (5.9, 3, 5.1, 1.8) → L₁
}

func ExampleScale_Apply() {
	scale := dataset.Scale{Mean: []float64{5, 3}, Spread: []float64{0.5, 2}}
	sepals := dataset.Iris().Select("sepal_length", "sepal_width").OneAgainstRest("setosa")
	fmt.Println(sepals[0], "becomes", scale.Apply(sepals)[0])
	// Output: (5.1, 3.5) → L₁ becomes (0.2, 0.25) → L₁
}

func ExampleReadCSV() {
	o := dataset.Options{Inputs: []string{"hours", "sleep"}, Label: "result", Positive: "pass"}
	_, err := dataset.ReadCSV("testdata/exams.csv", o)
	fmt.Println(err)

	o.SkipIncomplete = true
	set, _ := dataset.ReadCSV("testdata/exams.csv", o)
	fmt.Println(set)
	fmt.Println(set.Samples)
	// Output:
	// dataset: testdata/exams.csv: line 6, column "Sleep": the value is missing; fill it in, or set SkipIncomplete to leave such rows out
	// 3 samples with 2 inputs: Hours, Sleep
	// L₁: 2 with Result = pass
	// L₂: 1 with Result = fail
	// skipped 1 incomplete row: line 6
	// [(1.5, 6) → L₂ (7, 7.5) → L₁ (9.25, 8) → L₁]
}
