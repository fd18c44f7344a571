package align

import (
	"context"
	"math"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

// Spanning is the [Aligner] that corrects [Greedy] by the best method of Kan
// 2007. Every pair of a slide's ten best paragraphs bounds a candidate span,
// whose fitness is its mean similarity × log(size + 1) × (1 − penalty), where
// the penalty is for breaking the order of the slides on either side.
//
// Its own measure is Jaccard over bigrams. A slide that shares no bigram with
// the document keeps the paragraph that TF-IDF cosine gives it.
type Spanning struct{}

const (
	spanningBounds = 10 // the paper's
	// The paper gives only the order of the penalties.
	penaltyNewThread = 0.1 // the span goes back and the next slide continues from it
	penaltyDetour    = 0.2 // the neighbours are in order without it
)

// Method implements [Aligner].
func (Spanning) Method() (name string, version int) { return "spanning", 1 }

// Align implements [Aligner].
func (Spanning) Align(ctx context.Context, p *Problem) (*Solution, error) {
	s, err := Greedy{}.Align(ctx, p)
	if err != nil {
		return nil, err
	}
	if p.Measure != nil {
		s.Scores, err = p.Matrix(ctx)
	} else {
		s.Scores, err = textsim.Jaccard{Analyzer: p.Analyzer, Grams: textsim.Bigrams}.Compare(ctx, p.Slides, p.Paragraphs)
	}
	if err != nil {
		return nil, err
	}
	for slide, link := range p.Pinned {
		s.Links[slide] = link
	}
	following := followingParagraphs(s.Links)
	previous := none
	for i, row := range s.Scores {
		if _, pinned := p.Pinned[i]; !pinned {
			if span := fittestSpan(row, previous, following[i]); span.Len() > 0 {
				best := span.Start + argmax(row[span.Start:span.End])
				s.Links[i] = slideseer.Link{Spans: []slideseer.Span{span}, Best: best, Confidence: row[best]}
			}
		}
		if !s.Links[i].IsNil() {
			previous = s.Links[i].Best
		}
	}
	return s, ctx.Err()
}

// followingParagraphs returns, for each link, the best paragraph of the next
// link that has one, or none.
func followingParagraphs(links []slideseer.Link) []int {
	following := make([]int, len(links))
	for i, next := len(links)-1, none; i >= 0; i-- {
		following[i] = next
		if !links[i].IsNil() {
			next = links[i].Best
		}
	}
	return following
}

func fittestSpan(similarities []float64, previous, next int) slideseer.Span {
	sums := make([]float64, len(similarities)+1)
	for j, s := range similarities {
		sums[j+1] = sums[j] + s
	}
	var fittest slideseer.Span
	var most float64
	bounds := highest(similarities, spanningBounds)
	for k, a := range bounds {
		for _, b := range bounds[k:] {
			span := slideseer.Span{Start: min(a, b), End: max(a, b) + 1}
			size := float64(span.Len())
			fitness := (sums[span.End] - sums[span.Start]) / size * math.Log(size+1) * (1 - orderPenalty(previous, span, next))
			if fitness > most {
				fittest, most = span, fitness
			}
		}
	}
	return fittest
}

func orderPenalty(previous int, span slideseer.Span, next int) float64 {
	if next == none {
		next = math.MaxInt
	}
	switch {
	case previous < span.End && span.Start <= next:
		return 0
	case previous <= next:
		return penaltyDetour
	}
	return penaltyNewThread
}
