package view

import (
	"cmp"
	"math"
	"slices"

	"github.com/slideseer/slideseer"
)

// A Run is a paragraph with the slides that belong beside it, and the paragraphs
// that follow up to the next that has some.
type Run struct {
	Thumbnails []Thumbnail
	Blocks     []Block
}

// runs divides blocks where beside, which is by paragraph, has slides. A heading
// with slides is not a run by itself, which would leave a gap below it.
func runs(blocks []Block, beside map[int][]Thumbnail) []Run {
	var all []Run
	for i, b := range blocks {
		thumbnails := beside[b.Number-1]
		if i == 0 || len(thumbnails) > 0 && !all[len(all)-1].awaitsText() {
			all = append(all, Run{})
		}
		last := &all[len(all)-1]
		last.Thumbnails, last.Blocks = append(last.Thumbnails, thumbnails...), append(last.Blocks, b)
	}
	return all
}

func (r Run) awaitsText() bool {
	return len(r.Thumbnails) > 0 && !slices.ContainsFunc(r.Blocks, func(b Block) bool { return b.Role != slideseer.RoleHeading })
}

// A Heading is an outermost section in a table of contents.
type Heading struct {
	Anchor
	// Slides counts those that are linked into it.
	Slides  int
	Current bool
}

// Contents returns the paper's outermost sections.
func (w *Work) Contents() []Heading {
	headings := make([]Heading, len(w.sections))
	for i, s := range w.sections {
		headings[i] = Heading{Anchor: Anchor{cmp.Or(s.Title, "Front matter"), w.sectionURL(i)}, Slides: len(w.slidesOf(s.Paragraphs))}
	}
	return headings
}

func (w *Work) slidesOf(paragraphs slideseer.Span) []int {
	if w.Content.Links == nil {
		return nil
	}
	return w.Content.Links.Alignment.Slides(paragraphs)
}

// A Document is the document view: one outermost section, with every slide that
// is linked into it.
type Document struct {
	Pager
	Title    string
	Contents []Heading
	Runs     []Run
}

// Document returns the document view. If the reader came from a slide, its
// paragraphs stand out and the words that they share are marked.
func (w *Work) Document(section int, from Place) (*Document, error) {
	span := w.sections[section].Paragraphs
	v := &Document{Pager: pager(section, len(w.sections), w.sectionURL), Contents: w.Contents()}
	v.Contents[section].Current, v.Title = true, v.Contents[section].Text

	var shared sharedWords
	if from.fromSlide {
		var err error
		if shared, err = w.sharedWords(from.slide, w.link(from.slide).Spans); err != nil {
			return nil, err
		}
	}
	blocks := w.blocks(span, shared)
	for i, b := range blocks {
		blocks[i].Current = from.fromSlide && slices.Contains(b.Slides, from.slide+1)
	}
	beside := make(map[int][]Thumbnail)
	for _, slide := range w.slidesOf(span) {
		spans := w.link(slide).Spans
		first := max(w.withFigures(spans[slices.IndexFunc(spans, span.Overlaps)]).Start, span.Start)
		thumbnail := w.Thumbnail(slide)
		thumbnail.Current = from.fromSlide && slide == from.slide
		beside[first] = append(beside[first], thumbnail)
	}
	v.Runs = runs(blocks, beside)
	return v, nil
}

// A Print is the print view: the whole paper, with each slide once. Their large
// images have the size at which to print them.
type Print struct {
	Runs []Run
	// Unlinked are the slides that have no paragraph.
	Unlinked []Thumbnail
	// Pages is an estimate, for A4 or Letter paper.
	Pages int

	// slideWidth and slideHeight are in CSS pixels.
	slideWidth, slideHeight int
}

// The printed page, as the style sheet sets it.
const (
	// printScale makes a slide's 18-point text print at 6 points, as in Kan 2007.
	printScale     = 6.0 / 18
	cssPerPoint    = 96.0 / 72
	pageWidth      = 680 // CSS pixels inside the margins
	pageHeight     = 960
	lineHeight     = 19
	charactersLine = 112
)

// Print returns the print view.
func (w *Work) Print() *Print {
	v := &Print{}
	beside := make(map[int][]Thumbnail)
	if deck := w.Content.Deck; deck != nil {
		size := cmp.Or(deck.Size, slideseer.Size{Width: 720, Height: 540})
		scale := printScale * cssPerPoint
		if w.Deck.Format == slideseer.FormatPDF { // Beamer's pages are small, and so is their text
			scale = max(scale, 720*scale/max(size.Width, 1))
		}
		v.slideWidth, v.slideHeight = max(int(math.Ceil(size.Width*scale)), 1), int(math.Ceil(size.Height*scale))
		for slide := range deck.Slides {
			thumbnail := w.Thumbnail(slide)
			thumbnail.Large.Width, thumbnail.Large.Height = v.slideWidth, v.slideHeight
			if link := w.link(slide); link.IsNil() {
				v.Unlinked = append(v.Unlinked, thumbnail)
			} else {
				at := w.withFigures(slideseer.Span{Start: link.Best, End: link.Best + 1}).Start
				beside[at] = append(beside[at], thumbnail)
			}
		}
	}
	if paper := w.Content.Paper; paper != nil {
		v.Runs = runs(w.blocks(slideseer.Span{End: len(paper.Paragraphs)}, sharedWords{}), beside)
	}
	v.Pages = v.height()/pageHeight + 1
	return v
}

// height estimates how long the view is on paper, in CSS pixels.
func (v *Print) height() int {
	const header, gap = 130, 8
	rows := func(slides int) int {
		across := max(pageWidth/(v.slideWidth+gap), 1)
		return (slides + across - 1) / across * (v.slideHeight + 2*lineHeight)
	}
	height := header + rows(len(v.Unlinked))
	for _, run := range v.Runs {
		height += rows(len(run.Thumbnails))
		for _, b := range run.Blocks {
			if lines := (len(b.Text.String())+charactersLine-1)/charactersLine + len(b.Rows); lines > 0 {
				height += lines*lineHeight + gap
			}
			for _, f := range b.Figures {
				height += f.Height + gap
			}
		}
	}
	return height
}
