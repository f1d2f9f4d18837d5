package exercise

import (
	"fmt"
	"math"
	"reflect"

	"github.com/perceptron-lab/perceptronlab/perceptron"
)

// same compares values part by part, and numbers of any type by their value.
func same(a, b any) bool {
	return sameValue(reflect.ValueOf(a), reflect.ValueOf(b))
}

func sameValue(a, b reflect.Value) bool {
	x, aIsNumber := number(a)
	y, bIsNumber := number(b)
	all := func(n, m int, part func(reflect.Value, int) reflect.Value) bool {
		for i := range min(n, m) {
			if !sameValue(part(a, i), part(b, i)) {
				return false
			}
		}
		return n == m
	}
	switch {
	case aIsNumber && bIsNumber:
		return x == y || math.IsNaN(x) && math.IsNaN(y) || math.Abs(x-y) <= 1e-9*max(1, min(math.Abs(x), math.Abs(y)))
	case a.Kind() != b.Kind():
		return false
	case a.Kind() == reflect.Slice:
		return all(a.Len(), b.Len(), reflect.Value.Index)
	case a.Kind() == reflect.Struct:
		return all(a.NumField(), b.NumField(), reflect.Value.Field)
	}
	return fmt.Sprint(a) == fmt.Sprint(b)
}

func number(v reflect.Value) (float64, bool) {
	switch {
	case v.CanFloat():
		return v.Float(), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	}
	return 0, false
}

func written(value any) string {
	switch v := value.(type) {
	case float64:
		return perceptron.Format(v)
	case []float64:
		return perceptron.Format(v...)
	}
	return fmt.Sprint(value)
}
