package textsim

import (
	"context"
	"fmt"
	"slices"

	"github.com/slideseer/slideseer"
)

// Grams says what [Jaccard] counts.
type Grams int

// A bigram is two terms in a row, with only stop words and punctuation between them.
const (
	Unigrams Grams = iota
	Bigrams
	UnigramsAndBigrams
)

// Jaccard is the [Measure] that divides the number of distinct grams that two
// texts share by the number in either.
type Jaccard struct {
	// Analyzer finds the terms. Nil means English.
	Analyzer *Analyzer
	Grams    Grams
}

// Compare implements [Measure].
func (j Jaccard) Compare(ctx context.Context, queries, texts []string) (Matrix, error) {
	if j.Grams < Unigrams || j.Grams > UnigramsAndBigrams {
		return nil, fmt.Errorf("%w: Jaccard.Grams is %d", slideseer.ErrInvalid, j.Grams)
	}
	s, err := newSpace(ctx, j.Analyzer, j.Grams, queries, texts)
	if err != nil {
		return nil, err
	}
	for _, v := range slices.Concat(s.queries, s.texts) {
		for i := range v {
			v[i].weight = 1
		}
	}
	m, err := s.products(ctx)
	for q, row := range m {
		for t, shared := range row {
			if shared > 0 {
				row[t] = shared / (float64(len(s.queries[q])+len(s.texts[t])) - shared)
			}
		}
	}
	return m, err
}
