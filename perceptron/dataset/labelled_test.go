package dataset

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLabelledNamesWhatItHas(t *testing.T) {
	iris := Iris()
	const labels = `dataset: there is no label "rose"; choose from setosa, versicolor, virginica`
	assert.PanicsWithValue(t, labels, func() { iris.OneAgainstRest("rose") })
	assert.PanicsWithValue(t, labels, func() { iris.Pair("rose", "setosa") })
	assert.PanicsWithValue(t, labels, func() { iris.Pair("setosa", "rose") })
	assert.PanicsWithValue(t, `dataset: Pair needs two different labels, not "setosa" twice`, func() { iris.Pair("setosa", "setosa") })
	assert.PanicsWithValue(t, `dataset: there is no input "stem"; choose from sepal_length, sepal_width, petal_length, petal_width`,
		func() { iris.Select("stem") })
}

func TestLabelledSharesNoNumbers(t *testing.T) {
	iris := Iris()
	iris.OneAgainstRest("setosa")[0].U[0] = 0
	iris.Pair("virginica", "setosa")[0].U[0] = 0
	iris.Select("sepal_length").U[0][0] = 0
	assert.Equal(t, Iris(), iris)
}
