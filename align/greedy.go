package align

import (
	"context"

	"github.com/slideseer/slideseer"
)

// Greedy is the [Aligner] that gives each slide its most similar paragraph in
// [Problem.Matrix] (Kan 2007). A slide that is like none is nil.
//
// As with the paper's other aligners, a link's confidence is its similarity,
// which ranks links but is no probability.
type Greedy struct{}

// Method implements [Aligner].
func (Greedy) Method() (name string, version int) { return "greedy", 1 }

// Align implements [Aligner].
func (Greedy) Align(ctx context.Context, p *Problem) (*Solution, error) {
	if err := p.check(ctx); err != nil {
		return nil, err
	}
	m, err := p.Matrix(ctx)
	if err != nil {
		return nil, err
	}
	links := make([]slideseer.Link, len(m))
	for i, row := range m {
		links[i] = linkTo(row, argmax(row))
	}
	return &Solution{Links: links}, nil
}

// none stands for the paragraph of a slide that has no counterpart.
const none = -1

// linkTo returns the link of a slide, given its similarities, to one paragraph
// or none.
func linkTo(similarities []float64, paragraph int) slideseer.Link {
	if paragraph == none || similarities[paragraph] <= 0 {
		return slideseer.Link{Confidence: 1 - similarities[argmax(similarities)]}
	}
	return single(paragraph, similarities[paragraph])
}
