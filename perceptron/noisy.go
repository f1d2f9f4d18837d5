package perceptron

// Pocket makes the same run as [Train], and returns the first weights that made
// the fewest mistakes on the samples, the start included (Gallant's pocket).
// It counts mistakes after each correction, so its time grows as corrections ×
// samples; beyond some ten thousand noisy samples use [Averaged].
func Pocket(samples []Sample, o Options) (Perceptron, error) {
	r, err := newRun(samples, o)
	if err != nil {
		return Perceptron{}, err
	}
	pocket, fewest := r.Perceptron.clone(), r.Perceptron.Mistakes(samples)
	err = r.loop(func(k int, _ float64, y Class) bool {
		if y != samples[k].D {
			if n := r.Perceptron.mistakesUpTo(fewest, samples); n < fewest {
				pocket, fewest = r.Perceptron.clone(), n
			}
		}
		return true
	})
	if err != nil {
		return Perceptron{}, err
	}
	return pocket, nil
}

// Averaged makes the same run as [Train], and returns the mean of the weights
// after each step, w(1) … w(n), so that weights that last long count for more.
// On noisy samples it is steadier than the last weights. On separable ones it
// may get a sample wrong that the last weights get right.
func Averaged(samples []Sample, o Options) (Perceptron, error) {
	r, err := newRun(samples, o)
	if err != nil {
		return Perceptron{}, err
	}
	// The weights change only at a correction, so they join the mean a spell at a time.
	mean, held := r.Perceptron.clone(), r.Perceptron.clone()
	counted, spell := 0, 0
	endSpell := func() {
		if counted += spell; spell > 0 {
			share := float64(spell) / float64(counted)
			for i, w := range held.Weights {
				mean.Weights[i] = add((1-share)*mean.Weights[i], share*w)
			}
			mean.Threshold = add((1-share)*mean.Threshold, share*held.Threshold)
		}
		copy(held.Weights, r.Perceptron.Weights)
		held.Threshold, spell = r.Perceptron.Threshold, 0
	}
	err = r.loop(func(k int, _ float64, y Class) bool {
		if y != samples[k].D {
			endSpell()
		}
		spell++
		return true
	})
	if err != nil {
		return Perceptron{}, err
	}
	endSpell()
	return mean, nil
}
