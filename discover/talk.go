package discover

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/align"
)

const (
	// minSlides tells a talk from a poster.
	minSlides = 3
	// frontSlides is how many slides may come up to the title slide.
	frontSlides = 3
	// A deck is judged in up to maxParts parts of at least partSlides slides.
	partSlides = 6
	maxParts   = 8
	// wholly is the share of its parts that a deck must spend on the paper. A talk
	// may open with background and close with spare slides.
	wholly = 0.7
)

// judgeTalk says whether deck is wholly about the work. paper may be nil.
func (w *work) judgeTalk(ctx context.Context, deck *slideseer.Deck, paper *slideseer.Document) (judgement, error) {
	var slides []slideseer.Slide
	for _, build := range deck.Builds() {
		if last := deck.Slides[build.End-1]; last.Text() != "" && !last.Hidden {
			slides = append(slides, slideseer.Slide{Elements: last.Elements})
		}
	}
	if len(slides) < minSlides {
		return judgement{reason: "it is a deck with hardly any slides"}, nil
	}
	var j judgement
	titled, exact := false, false
	for _, s := range slides[:frontSlides] {
		text := newPhrase(s.Text())
		titled = titled || w.title.coverage(text) >= 0.75 || w.title.isTitle(s.Title())
		j.namesAuthors = j.namesAuthors || w.authorsIn(text) > 0 && (titled || len(text.words) < proseWords)
	}
	for _, e := range slides[0].Elements {
		exact = exact || w.titleAt([]slideseer.Paragraph{{Text: e.Text}}) || w.titleInLines(e.Text)
	}

	parts := slices.Collect(slices.Chunk(slides, max(partSlides, (len(slides)+maxParts-1)/maxParts)))
	if n := len(parts); n > 1 && len(parts[n-1]) < len(parts[0])/2 {
		parts = append(parts[:n-2], slices.Concat(parts[n-2], parts[n-1]))
	}
	if paper == nil {
		j.accept, j.reason = w.talkWithoutPaper(parts, exact, j.namesAuthors)
		return j, nil
	}

	agreement, err := align.Agreement(ctx, &slideseer.Deck{Slides: slides}, paper, nil)
	if err != nil {
		return j, err
	}
	if agreement < 0.5 && (!exact || agreement < 0.1) {
		j.reason = "it is a deck that does not agree with the paper"
		return j, nil
	}
	about := 0
	for _, part := range parts {
		a, err := align.Agreement(ctx, &slideseer.Deck{Slides: part}, paper, nil)
		if err != nil {
			return j, err
		}
		if a >= partAgreement {
			about += len(part)
		}
	}
	share := float64(about) / float64(len(slides))
	switch {
	case share < wholly && (!exact || share < 0.6):
		j.reason = fmt.Sprintf("it is a deck that spends about %.0f%% of its slides on the paper", 100*share)
	case titled:
		j.accept, j.reason = true, "it opens with the title and agrees with the paper"
	case agreement >= untitledAgreement:
		j.accept, j.doubt, j.reason = true, true, "it has another title, but agrees closely with the paper"
	default:
		j.reason = "it is a deck with another title, which agrees only loosely with the paper"
	}
	return j, nil
}

const (
	partAgreement     = 0.1
	untitledAgreement = 0.9
)

// titleInLines reports whether some whole lines of a text box are the title.
func (w *work) titleInLines(text string) bool {
	var lines []slideseer.Paragraph
	for line := range strings.Lines(text) {
		lines = append(lines, slideseer.Paragraph{Text: line})
	}
	for i := range min(len(lines), frontParagraphs) {
		if w.titleAt(lines[i:]) {
			return true
		}
	}
	return false
}

// talkWithoutPaper asks more of the title, and that its words run through the deck.
func (w *work) talkWithoutPaper(parts [][]slideseer.Slide, exact, namesAuthors bool) (accept bool, reason string) {
	if !exact {
		return false, "it is a deck that does not open with the title, and there is no paper to compare it with"
	}
	if !namesAuthors && len(w.title.terms) < distinctTerms {
		return false, "it has the title, but that is short, and it names no author"
	}
	about := 0
	for _, part := range parts {
		if slices.ContainsFunc(part, func(s slideseer.Slide) bool { return w.title.coverage(newPhrase(s.Text())) > 0 }) {
			about++
		}
	}
	if float64(about) < wholly*float64(len(parts)) {
		return false, "it opens with the title, but goes on to other things"
	}
	return true, "it opens with the title; there is no paper to compare it with"
}
