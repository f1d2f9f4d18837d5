package perceptron

// Neuron is the model (1.2): y = f(Σ wᵢuᵢ − v).
//
// With F left nil it is the McCulloch–Pitts neuron (1.1), whose f is [Unipolar].
type Neuron struct {
	Weights   []float64  // w₁ … w_N
	Threshold float64    // v, the weight w₀ of the constant input u₀ = −1
	F         Activation // f
}

// Sum returns the linear sum x = Σ wᵢuᵢ − v.
// It panics unless there is one input for each weight.
func (n Neuron) Sum(u []float64) float64 {
	return Perceptron{n.Weights, n.Threshold}.Sum(u)
}

// Output returns y = f(x).
func (n Neuron) Output(u []float64) float64 {
	if n.F == nil {
		return Unipolar(n.Sum(u))
	}
	return n.F(n.Sum(u))
}

// String gives the weights and the threshold, as in "w = (1, 1), v = 1.5".
func (n Neuron) String() string {
	return Perceptron{n.Weights, n.Threshold}.String()
}
