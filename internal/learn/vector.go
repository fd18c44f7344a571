package learn

import (
	"math"
	"slices"
)

// Dot returns the dot product of a with as much of b as is as long.
func Dot(a, b []float64) float64 {
	var sum float64
	b = b[:len(a)]
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// AddScaled adds scale times v to the start of sum.
func AddScaled(sum []float64, scale float64, v []float64) {
	if scale == 0 {
		return
	}
	sum = sum[:len(v)]
	for i, x := range v {
		sum[i] += scale * x
	}
}

// Sum returns the sum of v.
func Sum(v []float64) float64 {
	var sum float64
	for _, x := range v {
		sum += x
	}
	return sum
}

// Softmax turns one or more scores into probabilities, and returns the
// logarithm of the sum of their exponentials.
func Softmax(scores []float64) float64 {
	top := slices.Max(scores)
	var sum float64
	for i, s := range scores {
		scores[i] = math.Exp(s - top)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return top + math.Log(sum)
}

// Sigmoid returns the probability that has the given log odds.
func Sigmoid(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Round returns x to four decimal places, which hides the last bits in which
// one processor's arithmetic differs from another's.
func Round(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 }
