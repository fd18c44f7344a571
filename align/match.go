package align

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/argument"
)

// A Match is a term that a slide shares with some paragraphs.
type Match struct {
	// Term is what the words have in common: their stem.
	Term string `json:"term"`
	// Slide and Document are where the words stand, in reading order.
	Slide    []SlideWord    `json:"slide"`
	Document []DocumentWord `json:"document"`
}

// InNotes is the Element of a [SlideWord] in the speaker's notes.
const InNotes = -1

// A SlideWord is the place of a word on a slide.
type SlideWord struct {
	// Element is an index into the slide's Elements, or [InNotes].
	Element int `json:"element"`
	// Span is the word's bytes in that element's Text.
	Span slideseer.Span `json:"span"`
}

// A DocumentWord is the place of a word in a document.
type DocumentWord struct {
	Paragraph int `json:"paragraph"`
	// Span is the word's bytes in that paragraph's Text.
	Span slideseer.Span `json:"span"`
}

// Matches returns the terms that a slide shares with some paragraphs of doc,
// such as a link's Spans or a [Candidate], in the order of the slide. Stop
// words, single letters and footers do not count. Of opts it reads Language only.
func Matches(slide slideseer.Slide, doc *slideseer.Document, spans []slideseer.Span, opts *Options) ([]Match, error) {
	if doc == nil {
		return nil, fmt.Errorf("%w: nil Document", slideseer.ErrInvalid)
	}
	language := cmp.Or(opts, &Options{}).Language
	if err := argument.Language(language); err != nil {
		return nil, err
	}
	paragraphs, err := paragraphsOf(doc, spans)
	if err != nil || len(paragraphs) == 0 {
		return nil, err
	}
	analyzer := analyzerFor(doc, language)
	var matches []Match
	index := make(map[string]int)
	collect := func(element int, text string) {
		for _, t := range analyzer.Tokens(text) {
			if t.Stop || len(t.Stem) == 1 {
				continue
			}
			if _, ok := index[t.Stem]; !ok {
				index[t.Stem] = len(matches)
				matches = append(matches, Match{Term: t.Stem})
			}
			m := &matches[index[t.Stem]]
			m.Slide = append(m.Slide, SlideWord{element, t.Span})
		}
	}
	for i, e := range slide.Elements {
		if e.Role != slideseer.RoleFooter {
			collect(i, e.Text)
		}
	}
	collect(InNotes, slide.Notes)
	for _, p := range paragraphs {
		if doc.Paragraphs[p].Role == slideseer.RoleFooter {
			continue
		}
		for _, t := range analyzer.Tokens(doc.Paragraphs[p].Text) {
			if i, ok := index[t.Stem]; ok && !t.Stop {
				matches[i].Document = append(matches[i].Document, DocumentWord{p, t.Span})
			}
		}
	}
	return slices.DeleteFunc(matches, func(m Match) bool { return m.Document == nil }), nil
}
