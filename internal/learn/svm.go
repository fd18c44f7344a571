package learn

import (
	"context"
	"math"
	"math/rand/v2"
)

// A Component is one non-zero feature of a [Point].
type Component struct {
	Feature int
	Value   float64
}

// A Point is one example for [SVM].
type Point struct {
	Components []Component
	Positive   bool
}

const (
	svmPasses    = 1000
	svmTolerance = 1e-6
)

// SVM returns the weights of a linear support vector machine with hinge loss
// and the given cost, by dual coordinate descent (Hsieh, Chang, Lin, Keerthi and
// Sundararajan, ICML 2008). For a bias, give every point a constant feature.
func SVM(ctx context.Context, points []Point, features int, cost float64) ([]float64, error) {
	weights, duals := make([]float64, features), make([]float64, len(points))
	random := rand.New(rand.NewPCG(1, 1))
	for range svmPasses {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var moved float64
		for _, i := range random.Perm(len(points)) {
			sign, margin, squares := -1.0, 0.0, 0.0
			if points[i].Positive {
				sign = 1
			}
			for _, c := range points[i].Components {
				margin += weights[c.Feature] * c.Value
				squares += c.Value * c.Value
			}
			if squares == 0 {
				continue
			}
			change := min(max(duals[i]+(1-sign*margin)/squares, 0), cost) - duals[i]
			duals[i] += change
			for _, c := range points[i].Components {
				weights[c.Feature] += change * sign * c.Value
			}
			moved = max(moved, math.Abs(change))
		}
		if moved < svmTolerance {
			break
		}
	}
	return weights, nil
}
