package align

import (
	"context"
	"fmt"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/nilclass"
)

// describe returns what a nil classifier is told of each link.
func (p *Problem) describe(ctx context.Context, links []slideseer.Link) ([]nilclass.Slide, error) {
	m, err := p.Matrix(ctx)
	if err != nil {
		return nil, err
	}
	jump := func(from, to int) float64 {
		if from == none || to == none {
			return 0
		}
		return float64(to-from) / float64(len(p.Paragraphs))
	}
	slides := make([]nilclass.Slide, len(links))
	previous, following := none, followingParagraphs(links)
	for i, link := range links {
		slides[i].Text = p.Slides[i]
		if !link.IsNil() {
			slides[i].Score = m[i][link.Best]
			slides[i].JumpIn, slides[i].JumpOut = jump(previous, link.Best), jump(link.Best, following[i])
			previous = link.Best
		}
	}
	return slides, nil
}

// classify makes nil the links that the classifier rejects, unless they are pinned.
func (p *Problem) classify(ctx context.Context, classifier nilclass.Classifier, links []slideseer.Link) error {
	slides, err := p.describe(ctx, links)
	if err != nil {
		return err
	}
	verdicts, err := classifier.Classify(ctx, slides)
	if err != nil {
		return err
	}
	if len(verdicts) != len(links) {
		return fmt.Errorf("%w: %d verdicts for %d slides", slideseer.ErrInvalid, len(verdicts), len(links))
	}
	for i, v := range verdicts {
		if !(0 <= v && v <= 1) {
			return fmt.Errorf("%w: verdict %d is %v", slideseer.ErrInvalid, i, v)
		}
		if v > 0.5 && !links[i].Pinned && !links[i].IsNil() {
			links[i] = slideseer.Link{Confidence: v}
		}
	}
	return nil
}
