package slidegen

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/slideseer/slideseer"
)

// What a draft's [slideseer.Alignment] says of how it was made.
const (
	alignmentMethod  = "slidegen"
	alignmentVersion = 1
)

// Options are the options of [Generate]. Nil and zero mean the defaults.
type Options struct {
	// Slides is the most slides, and Words the most words on them, as
	// [textsim.Words] counts. The title slide counts, and is made whatever the
	// limits. If both are zero the length follows the paper's: about 17 slides
	// for ten pages, and about 40 for a thesis.
	Slides, Words int
	// Figures is the most figures and tables. Zero means about one for three
	// slides, and negative none.
	Figures int
	// Render draws a region of the paper, with the given number of pixels along
	// its longer side, as the method Region of extract/render's Pages does.
	// Without it a draft has only embedded pictures and tables of text. A figure
	// that it fails to draw is left out, with a warning.
	Render func(ctx context.Context, region slideseer.Region, pixels int) (image.Image, error)
	// Scorer chooses the sentences. Nil means [Trained].
	Scorer Scorer
	// Template is the one for which slides are measured and placed.
	Template *Template
	// Language is the paper's, as a BCP 47 tag. If it is empty, it is guessed
	// from the text, or else is the one that the paper declares. Only English
	// sentences are shortened.
	Language string
	// Workers is the most goroutines that read sentences. Zero means one a core.
	Workers int
	// Progress, if set, is told as sentences are read and figures drawn.
	Progress func(slideseer.Progress)
}

func (o *Options) progress(stage string, done, total int) {
	if o.Progress != nil {
		o.Progress(slideseer.Progress{Stage: stage, Done: done, Total: total})
	}
}

// A Draft is a generated deck with its links to the paper.
type Draft struct {
	// Deck has a box for every element. The notes of each slide hold the
	// paragraphs that it came from, with their pages.
	Deck *slideseer.Deck `json:"deck"`
	// Alignment links each slide to those paragraphs.
	Alignment *slideseer.Alignment `json:"alignment"`
	// Warnings name the figures that could not be drawn.
	Warnings []slideseer.Warning `json:"warnings,omitempty"`
}

// Generate drafts a talk from a document. The same document and options give
// the same draft. It returns a [slideseer.ErrNoText] if the document has no
// sentence that could go on a slide.
func Generate(ctx context.Context, doc *slideseer.Document, opts *Options) (*Draft, error) {
	if opts == nil {
		opts = &Options{}
	}
	if err := doc.Validate(); err != nil {
		return nil, err
	}
	if opts.Slides < 0 || opts.Words < 0 {
		return nil, fmt.Errorf("%w: Slides is %d and Words is %d", slideseer.ErrInvalid, opts.Slides, opts.Words)
	}
	if opts.Language != "" && wellFormed(opts.Language) == "" {
		return nil, fmt.Errorf("%w: Language %q is no BCP 47 tag", slideseer.ErrInvalid, opts.Language)
	}
	template, err := opts.Template.resolve()
	if err != nil {
		return nil, err
	}
	p, err := openPaper(ctx, doc, opts)
	if err != nil {
		return nil, err
	}
	t := &talk{paper: p, frame: &template.Frame, pictures: map[slideseer.Hash]slideseer.Picture{}, laid: map[string]slide{}}
	slides, err := t.plan(ctx, opts)
	if err != nil {
		return nil, err
	}
	return t.draft(slides), nil
}

// draft turns the planned slides into a deck and its alignment.
func (t *talk) draft(slides []slide) *Draft {
	deck := &slideseer.Deck{Title: t.title, Language: t.language, Size: t.frame.Size}
	alignment := &slideseer.Alignment{Method: alignmentMethod, Version: alignmentVersion, DocumentFingerprint: t.doc.Fingerprint()}
	for _, s := range slides {
		link := s.link()
		for _, page := range s.pages {
			elements := elementsOf(page)
			for _, e := range elements {
				if _, held := deck.Pictures.Find(e.Picture); e.Picture != "" && !held {
					deck.Pictures = append(deck.Pictures, t.pictures[e.Picture])
				}
			}
			deck.Slides = append(deck.Slides, slideseer.Slide{Elements: elements, Notes: t.notes(s, link)})
			alignment.Links = append(alignment.Links, s.link())
		}
	}
	deck.Title = cmp.Or(strings.TrimSpace(deck.Slides[0].Title()), t.title)
	alignment.DeckFingerprint = deck.Fingerprint()
	return &Draft{Deck: deck, Alignment: alignment, Warnings: t.warnings}
}
