package indexed

import (
	"context"
	"math"
	"slices"

	"github.com/slideseer/slideseer/internal/keyphrase"
)

// penalty is the weight of the L2 term. Anything from 1 to 4 does as well.
const penalty = 2

// An example is a row of features, and whether the indexers said yes to it.
type example struct {
	chapter  string
	features []float64
	yes      bool
}

// A Training is the examples that a course gives.
type Training struct {
	// Course is the evidence on its phrases.
	Course *keyphrase.Course
	// phrases has an example for each candidate of a labelled lecture, and
	// introductions one for each labelled lecture that has a starred term.
	phrases, introductions []example
}

// NewTraining gathers the examples of a course.
func NewTraining(ctx context.Context, lectures []*Lecture) (*Training, error) {
	reader := keyphrase.NewReader("en")
	texts := make([]keyphrase.Text, len(lectures))
	for i, l := range lectures {
		texts[i] = l.Text
	}
	course, err := reader.NewCourse(ctx, texts, 0, nil)
	if err != nil {
		return nil, err
	}
	t := &Training{Course: course}
	var starred []string
	for i, l := range lectures {
		if len(l.Chosen) == 0 {
			continue
		}
		for k, row := range course.Features(i, true) {
			text := course.Candidates(i)[k].Text
			phrase := Normal(text)
			t.phrases = append(t.phrases, example{l.Chapter, row, l.Chosen[phrase] || l.ByRater["3"][phrase]})
			if l.Starred[phrase] {
				starred = append(starred, text)
			}
		}
	}
	terms, _, err := reader.Locate(ctx, texts, starred, 0, nil)
	for _, term := range terms {
		for k, row := range term.IntroductionFeatures() {
			if l := lectures[term.Uses[k].Text]; len(l.Chosen) > 0 && len(term.Uses) > 1 {
				yes := slices.ContainsFunc(term.Forms, func(form string) bool { return l.Starred[Normal(form)] })
				t.introductions = append(t.introductions, example{l.Chapter, row, yes})
			}
		}
	}
	return t, err
}

// Fit fits a model to the lectures of every chapter but some, the same each time.
func (t *Training) Fit(heldOut ...string) *keyphrase.Model {
	without := func(examples []example) []example {
		return slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return slices.Contains(heldOut, e.chapter) })
	}
	m := &keyphrase.Model{Features: keyphrase.FeatureNames(true), IntroductionFeatures: keyphrase.IntroductionFeatureNames()}
	m.Alone = fit(without(t.phrases), len(keyphrase.FeatureNames(false)))
	m.InCourse = fit(without(t.phrases), len(m.Features))
	m.Introduction = fit(without(t.introductions), len(m.IntroductionFeatures))
	return m
}

// fit fits a logistic regression to the first features of each example, by Newton's method.
func fit(examples []example, features int) keyphrase.Weights {
	const steps = 8
	weights := make(keyphrase.Weights, features+1)
	row := make([]float64, features+1)
	row[features] = 1
	for range steps {
		// Each row of the system is one of the Hessian, then one of the gradient.
		system := make([][]float64, len(weights))
		for i := range system {
			system[i] = make([]float64, len(weights)+1)
			if i < features {
				system[i][i], system[i][len(weights)] = penalty, penalty*weights[i]
			}
		}
		for _, e := range examples {
			copy(row, e.features[:features])
			p := keyphrase.Sigmoid(weights.Logit(row))
			miss := p
			if e.yes {
				miss--
			}
			for i, x := range row {
				if x == 0 {
					continue
				}
				curve := p * (1 - p) * x
				for j, y := range row {
					system[i][j] += curve * y
				}
				system[i][len(weights)] += miss * x
			}
		}
		for i, step := range solve(system) {
			weights[i] -= step
		}
	}
	for i, w := range weights {
		weights[i] = math.Round(w*1e3)/1e3 + 0 // and no negative zero
	}
	return weights
}

// solve solves a positive definite system, given with its right side as the
// last column, by Gauss-Jordan elimination.
func solve(system [][]float64) []float64 {
	for i, pivot := range system {
		for k, row := range system {
			if k == i {
				continue
			}
			factor := row[i] / pivot[i]
			for j := range row {
				row[j] -= factor * pivot[j]
			}
		}
	}
	solution := make([]float64, len(system))
	for i, row := range system {
		solution[i] = row[len(system)] / row[i]
	}
	return solution
}
