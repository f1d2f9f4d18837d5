package perceptron

import "fmt"

// Class is one of the two answers that a perceptron can give.
type Class int

// The classes, with the values (1.16) that the teacher gives them.
const (
	L1 Class = +1
	L2 Class = -1
)

// String returns "L₁" or "L₂". Print a class with %+d to see +1 or -1.
func (c Class) String() string {
	switch c {
	case L1:
		return "L₁"
	case L2:
		return "L₂"
	}
	return fmt.Sprintf("Class(%d)", int(c))
}

// Sample is an input together with the teacher's answer for it.
type Sample struct {
	U []float64 // u₁ … u_N, without the constant u₀ = −1
	D Class     // d
}

// String gives the input and its class, as in "(0, 1) → L₁".
func (s Sample) String() string {
	return formatVector(s.U) + " → " + s.D.String()
}
