package align

import (
	"context"

	"github.com/slideseer/slideseer"
)

// Agreement returns how sure it is, from 0 to 1, that deck presents doc and not
// some other paper. Above 0.5 it probably does. It is 0 if either has no text.
// Of opts it reads Language only.
func Agreement(ctx context.Context, deck *slideseer.Deck, doc *slideseer.Document, opts *Options) (float64, error) {
	p, err := newProblem(ctx, deck, doc, opts.orDefaults())
	if err != nil {
		return 0, err
	}
	bigrams := func(texts []string) map[[2]string]bool {
		set := make(map[[2]string]bool)
		for _, text := range texts {
			terms := p.Analyzer.Terms(text)
			for i := 1; i < len(terms); i++ {
				if len(terms[i-1]) > 2 && len(terms[i]) > 2 {
					set[[2]string{terms[i-1], terms[i]}] = true
				}
			}
		}
		return set
	}
	sought, present, shared := bigrams(p.Slides), bigrams(p.Paragraphs), 0.0
	for b := range sought {
		if present[b] {
			shared++
		}
	}
	const even = 0.08 // the share of the deck's bigrams that leaves it open
	share := shared / float64(max(len(sought), 1))
	return share * share * share / (share*share*share + even*even*even), ctx.Err()
}
