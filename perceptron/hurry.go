package perceptron

// narrow is the number of inputs below which plainlyRight saves time.
const narrow = 20

// plainlyRight counts leading samples that lie well on their own side, where
// (1.14) changes nothing, and always leaves the last. With few inputs, passing
// them two at a time in a loop without calls saves about a quarter of the time.
func (p *Perceptron) plainlyRight(samples []Sample, ceiling float64) (k int) {
	noise := tolerance * ceiling
	for ; k+2 < len(samples); k += 2 {
		a, b := samples[k].U[:len(p.Weights)], samples[k+1].U[:len(p.Weights)]
		xa, xb := -p.Threshold, -p.Threshold
		for i, w := range p.Weights {
			xa += w * a[i]
			xb += w * b[i]
		}
		if !(float64(samples[k].D)*xa > noise) {
			return k
		}
		if !(float64(samples[k+1].D)*xb > noise) {
			return k + 1
		}
	}
	return k
}
