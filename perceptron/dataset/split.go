package dataset

import (
	"fmt"
	"slices"
)

// Split deals the items at random into a training part, which gets the share
// trainShare of them, and a test part. The deal depends only on the seed and the
// number of items, so lists of inputs and of labels stay in step. It panics
// unless trainShare is between 0 and 1.
func Split[T any](items []T, trainShare float64, seed uint64) (train, test []T) {
	if !(trainShare > 0 && trainShare < 1) {
		panic(fmt.Sprintf("dataset: the training share is %v: choose one between 0 and 1, such as 0.7", trainShare))
	}
	dealt := slices.Clone(items)
	seeded(seed).Shuffle(len(dealt), func(i, j int) { dealt[i], dealt[j] = dealt[j], dealt[i] })
	n := share(trainShare, len(dealt))
	return dealt[:n:n], dealt[n:]
}
