// Package plotting draws the figures, tables and sliders of Perceptron Lab, on
// gonum/plot.
//
// A function that builds something returns it and shows nothing. Pass it to
// [Show] in a notebook, or save a [Figure] anywhere:
//
//	plotting.Show(plotting.Boundary(p, samples))
//	err := plotting.Boundary(p, samples).Save("boundary.svg")
//
// Bad input travels with the result to Show or Save, so building needs no
// error check. In every figure L₁ is a blue circle and L₂ an orange triangle.
package plotting
