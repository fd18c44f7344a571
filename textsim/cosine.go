package textsim

import (
	"context"
	"math"
	"slices"
)

// Cosine is the [Measure] that takes the cosine of two TF-IDF vectors. A term
// that stands n times weighs 1 + ln n, times its IDF.
type Cosine struct {
	// Analyzer finds the terms. Nil means English.
	Analyzer *Analyzer
	// Rarity weighs them. Nil means [English] for an English Analyzer, and
	// rarity among the texts compared for any other.
	Rarity Rarity
}

// Compare implements [Measure].
func (c Cosine) Compare(ctx context.Context, queries, texts []string) (Matrix, error) {
	s, err := newSpace(ctx, c.Analyzer, Unigrams, queries, texts)
	if err != nil {
		return nil, err
	}
	idf, err := s.idf(c.Rarity)
	if err != nil {
		return nil, err
	}
	for _, v := range slices.Concat(s.queries, s.texts) {
		var squares float64
		for i, e := range v {
			v[i].weight = (1 + math.Log(e.weight)) * idf[e.index]
			squares += v[i].weight * v[i].weight
		}
		if length := math.Sqrt(squares); length > 0 {
			for i := range v {
				v[i].weight /= length
			}
		}
	}
	m, err := s.products(ctx)
	for _, row := range m {
		for j := range row {
			row[j] = min(row[j], 1) // rounding can pass it
		}
	}
	return m, err
}
