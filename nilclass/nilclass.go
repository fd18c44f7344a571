// Package nilclass tells which slides have no counterpart in a paper: outlines,
// thanks, examples made for the talk.
//
// A [Classifier] judges the links that an aligner chose:
//
//	opts := &align.Options{Aligner: align.Spanning{}, Classifier: nilclass.SVM{}}
//
// [Threshold] looks at the score alone. [SVM] is the classifier of Min-Yen Kan,
// "SlideSeer: a digital library of aligned document and presentation pairs"
// (JCDL 2007), with embedded weights or with those that [Train] fits to a
// host's labels. The default aligner of package align needs neither: it weighs
// nil against the paragraphs itself.
package nilclass

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/slideseer/slideseer"
)

// A Slide is a slide with the link that an aligner chose for it.
type Slide struct {
	Text string
	// Score is the similarity, from 0 to 1, of the slide and the link's best
	// paragraph. It is 0 if the aligner found none.
	Score float64
	// JumpIn is how far the link is past the previous one, and JumpOut how far
	// the next is past it, as shares of the document. Going back is negative.
	JumpIn, JumpOut float64
}

// A Classifier tells which slides have no counterpart.
type Classifier interface {
	// Classify is given the slides of one deck, in order. It returns for each
	// how sure it is, from 0 to 1, that the slide has no counterpart. Above 0.5
	// the slide is nil.
	Classify(ctx context.Context, slides []Slide) ([]float64, error)
}

// defaultMinScore suits TF-IDF cosine.
const defaultMinScore = 0.1

// Threshold is the [Classifier] that makes nil every slide with a low score.
type Threshold struct {
	// MinScore is the lowest score that keeps a link. Zero means 0.1, which
	// suits TF-IDF cosine, and negative keeps every link.
	MinScore float64
}

// Classify implements [Classifier].
func (t Threshold) Classify(ctx context.Context, slides []Slide) ([]float64, error) {
	if math.IsNaN(t.MinScore) || t.MinScore > 1 {
		return nil, fmt.Errorf("%w: Threshold.MinScore is %v", slideseer.ErrInvalid, t.MinScore)
	}
	if err := cmp.Or(ctx.Err(), validate(slides)); err != nil {
		return nil, err
	}
	verdicts := make([]float64, len(slides))
	if least := cmp.Or(t.MinScore, defaultMinScore); least > 0 {
		for i, s := range slides {
			verdicts[i] = least / (least + s.Score)
		}
	}
	return verdicts, nil
}

func validate(slides []Slide) error {
	for i, s := range slides {
		if !(0 <= s.Score && s.Score <= 1 && math.Abs(s.JumpIn) <= 1 && math.Abs(s.JumpOut) <= 1) {
			return fmt.Errorf("%w: slide %d has score %v and jumps %v and %v", slideseer.ErrInvalid, i, s.Score, s.JumpIn, s.JumpOut)
		}
	}
	return nil
}
