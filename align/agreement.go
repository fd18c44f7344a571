package align

import (
	"cmp"
	"context"
	"math"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/learn"
)

// Agreement returns how sure it is, from 0 to 1, that deck presents doc and not
// some other paper, even one of the same field. Above 0.5 it probably does.
// It is 0 if either has no text. Of opts it reads Language only.
func Agreement(ctx context.Context, deck *slideseer.Deck, doc *slideseer.Document, opts *Options) (float64, error) {
	p, err := newProblem(ctx, deck, doc, Options{Language: cmp.Or(opts, &Options{}).Language})
	if err != nil || len(p.Slides) == 0 || len(p.Paragraphs) == 0 {
		return 0, err
	}
	r, err := read(ctx, p)
	if err != nil {
		return 0, err
	}
	return r.agreement(), nil
}

// These were set on the pairs of Kan 2007 and on SciDuet's training talks, each
// also crossed with other papers of its field.
const (
	// At these values a measure leaves the question open.
	evenPhrases    = 0.09
	evenVocabulary = 0.35
	// steepness is the log odds that multiplying a measure by e adds.
	steepness = 4
	// A document of more than usualTerms holds more of any deck's phrases by
	// chance, by this power of its length.
	usualTerms   = 6000
	chanceGrowth = 0.35
)

func (r *reading) agreement() float64 {
	length := 0
	for _, terms := range r.terms {
		length += len(terms)
	}
	even := evenPhrases * math.Pow(max(float64(length)/usualTerms, 1), chanceGrowth)
	phrases := r.sharedPhrases() + evenPhrases/20 // a deck of titles alone may have none
	return learn.Sigmoid(steepness * math.Log(phrases/even*r.sharedVocabulary()/evenVocabulary))
}

// sharedPhrases is the mean share of a slide's pairs of terms that the paper has.
func (r *reading) sharedPhrases() float64 {
	var sum, slides float64
	for _, s := range r.slides {
		if len(s.pairs) > 0 {
			all, found := r.byPair.mass(s.pairs)
			sum, slides = sum+found/(all+2), slides+1
		}
	}
	return sum / max(slides, 1)
}

// sharedVocabulary is the cosine of the whole deck with the whole paper.
func (r *reading) sharedVocabulary() float64 {
	var product, deck, paper float64
	for t, salience := range r.salience {
		inDeck := square(salience) * math.Log1p(float64(len(r.bySlide.postings[t])))
		inPaper := square(salience) * math.Log1p(float64(len(r.byParagraph.postings[t])))
		product, deck, paper = product+inDeck*inPaper, deck+square(inDeck), paper+square(inPaper)
	}
	if product == 0 {
		return 0
	}
	return product / math.Sqrt(deck*paper)
}
