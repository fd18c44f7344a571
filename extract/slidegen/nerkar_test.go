package slidegen

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slideseer/slideseer"
)

// inferPlainly tries all 5^8 rules.
func inferPlainly(x [features]float64) float64 {
	const mostSteps = 4*4 + 2*3 + 2*2
	var sum, total float64
	for rule := range 390625 {
		strength, steps := 1.0, 0.0
		for f := range features {
			set := float64(rule % 5)
			strength = min(strength, max(1-math.Abs(4*x[f]-set), 0))
			steps += math.Abs(set - float64(idealSentence[f]))
			rule /= 5
		}
		sum, total = sum+strength*(1-steps/mostSteps), total+strength
	}
	return sum / total
}

func TestRuleBase(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var x [features]float64
	for range 3 {
		for f := range x {
			x[f] = random.Float64()
		}
		assert.InDelta(t, inferPlainly(x), infer(x), 1e-9)
	}
	for f, set := range idealSentence {
		x[f] = float64(set) / veryHigh
	}
	assert.InDelta(t, 1, infer(x), 1e-9, "the published rule")
}

func TestNerkarFeatures(t *testing.T) {
	xs := nerkarFeatures(&slideseer.Document{Title: "Harbour tides", Language: "en"}, []Sentence{
		{Text: "Tides reach Dover 2 times"}, {Text: "Tides turn", Position: 2}, {Text: "Boats wait", Position: 9},
	})
	assert.InDeltaSlice(t, []float64{0.5, 1, 1, 0.2, 0.2, 1, 1, 1}, xs[0][:], 1e-9)
	assert.InDelta(t, 0.6, xs[1][position], 1e-9)
	assert.Zero(t, xs[2][similarity])
}
