package textsim

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/slideseer/slideseer"
)

// The usual parameters (Robertson and Zaragoza, "The Probabilistic Relevance
// Framework: BM25 and Beyond", 2009).
const (
	defaultK1 = 1.2
	defaultB  = 0.75
)

// BM25 is the [Measure] that scores a text for a query by Okapi BM25, over the
// query's distinct terms. Each row is divided by the most that its query could
// score, which keeps the ranking and puts the scores between 0 and 1.
type BM25 struct {
	// Analyzer and Rarity are as for [Cosine].
	Analyzer *Analyzer
	Rarity   Rarity
	// K1 is how much a repeated term adds. Zero means 1.2, and negative nothing.
	K1 float64
	// B, at most 1, is how much a text's length counts against it. Zero means
	// 0.75, and negative not at all.
	B float64
}

// Compare implements [Measure].
func (m BM25) Compare(ctx context.Context, queries, texts []string) (Matrix, error) {
	k1, b := max(cmp.Or(m.K1, defaultK1), 0), max(cmp.Or(m.B, defaultB), 0)
	if !(k1 < math.Inf(1) && b <= 1) {
		return nil, fmt.Errorf("%w: BM25 has K1 %v and B %v", slideseer.ErrInvalid, m.K1, m.B)
	}
	s, err := newSpace(ctx, m.Analyzer, Unigrams, queries, texts)
	if err != nil {
		return nil, err
	}
	idf, err := s.idf(m.Rarity)
	if err != nil {
		return nil, err
	}
	for _, v := range s.queries {
		for i, e := range v {
			v[i].weight = idf[e.index]
		}
		if most := v.sum(); most > 0 {
			for i := range v {
				v[i].weight /= most
			}
		}
	}
	var total, counted float64
	for _, v := range s.texts {
		if len(v) > 0 { // texts that a caller blanked out must not shift the mean
			total, counted = total+v.sum(), counted+1
		}
	}
	for _, v := range s.texts {
		saturation := k1 * (1 - b + b*v.sum()*counted/total)
		for i, e := range v {
			v[i].weight = e.weight / (e.weight + saturation)
		}
	}
	return s.products(ctx)
}

func (v vector) sum() float64 {
	var sum float64
	for _, e := range v {
		sum += e.weight
	}
	return sum
}
