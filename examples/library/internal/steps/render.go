package steps

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/extract/render"
)

// The longer sides of images, in pixels.
const (
	slidePixels     = 1280 // as in Kan 2007
	thumbnailPixels = 480
	pixelsPerPoint  = 3 // for a figure, so that it is sharp at twice its printed size
)

// maxFigures bounds the figures, tables and equations that are drawn of one paper.
const maxFigures = 300

// Render draws each slide, and a PDF paper's first page, figures, tables and
// equations. Slides that cannot be drawn as they are, for want of a converter
// or because it fails, are sketched.
func (r *Runner) Render(ctx context.Context, m Manifest) (_ Manifest, err error) {
	if m.Paper.Format == slideseer.FormatPDF && m.Paper.Images == "" {
		m.Paper.Drawing, err = remembered(ctx, r, "render-paper", []slideseer.Hash{m.Paper.File.Hash, m.Paper.Text},
			func() (Drawing, error) { return r.renderPaper(ctx, m) })
		if err != nil {
			return m, fmt.Errorf("%s: %w", m.Paper.File.Name, err)
		}
	}
	if m.Deck.Text != "" && m.Deck.Images == "" {
		m.Deck.Drawing, err = remembered(ctx, r, "render-deck", []slideseer.Hash{m.Deck.File.Hash, m.Deck.Text},
			func() (Drawing, error) { return r.renderDeck(ctx, m) })
		if err != nil {
			return m, fmt.Errorf("%s: %w", m.Deck.File.Name, err)
		}
	}
	return m, nil
}

func (r *Runner) renderPaper(ctx context.Context, m Manifest) (Drawing, error) {
	doc, err := blobs.JSON[slideseer.Document](ctx, r.Blobs, m.Paper.Text)
	if err != nil {
		return Drawing{}, err
	}
	pages, err := r.openPDF(ctx, m.Paper.File.Hash)
	if IsBadInput(err) { // the text is still worth having
		hash, err := blobs.AddJSON(ctx, r.Blobs, Images{Warnings: []slideseer.Warning{{Message: "not drawn: " + err.Error()}}})
		return Drawing{Images: hash}, err
	} else if err != nil {
		return Drawing{}, err
	}
	defer pages.Close() //nolint:errcheck // it only frees memory

	a := &album{runner: r}
	cover := a.add(ctx, "page 1", func() (image.Image, error) { return pages.Page(ctx, 0, thumbnailPixels) })
	figures := figuresOf(doc)
	for i, figure := range figures {
		r.report("drawing figures", i, len(figures))
		box := figure.Region.Box
		pixels := min(int(max(box.Width, box.Height)*pixelsPerPoint)+1, 2*slidePixels)
		figure.Image = a.add(ctx, fmt.Sprintf("page %d", figure.Region.Page+1), func() (image.Image, error) {
			return pages.Region(ctx, figure.Region, pixels)
		})
		if figure.Hash != "" {
			a.Figures = append(a.Figures, figure)
		}
	}
	hash, err := a.finish(ctx)
	return Drawing{Images: hash, Cover: cover.Hash, PDF: m.Paper.File.Hash}, err
}

// figuresOf returns the parts of doc that are better seen than read.
func figuresOf(doc *slideseer.Document) []FigureImage {
	var figures []FigureImage
	for _, f := range doc.Figures {
		place := f.Content
		if place.Len() == 0 {
			place = slideseer.Span{Start: f.Caption.Start, End: f.Caption.Start}
		}
		if !f.Region.Box.Empty() && f.Content.Len()+f.Caption.Len() > 0 {
			figures = append(figures, FigureImage{Label: f.Label, Paragraphs: place, Region: f.Region})
		}
	}
	for i, p := range doc.Paragraphs {
		if p.Role == slideseer.RoleEquation && len(p.Regions) == 1 && !p.Regions[0].Box.Empty() {
			figures = append(figures, FigureImage{Paragraphs: slideseer.Span{Start: i, End: i + 1}, Region: p.Regions[0]})
		}
	}
	return figures[:min(len(figures), maxFigures)]
}

func (r *Runner) renderDeck(ctx context.Context, m Manifest) (Drawing, error) {
	deck, err := r.wholeDeck(ctx, m)
	if err != nil {
		return Drawing{}, err
	}
	a := &album{runner: r}
	pages, pdf, err := r.openSlides(ctx, m.Deck)
	if IsBadInput(err) {
		a.Warnings = append(a.Warnings, slideseer.Warning{Message: "sketched: " + err.Error()})
	}
	if IsBadInput(err) || errors.Is(err, render.ErrNoConverter) {
		pages, err = render.Sketch(deck, nil)
	}
	if err != nil {
		return Drawing{}, err
	}
	defer pages.Close() //nolint:errcheck // it only frees memory

	for i := range deck.Slides {
		r.report("drawing slides", i, len(deck.Slides))
		place := fmt.Sprintf("slide %d", i+1)
		a.Slides = append(a.Slides, SlideImage{
			Large:     a.add(ctx, place, func() (image.Image, error) { return pages.Page(ctx, i, slidePixels) }),
			Thumbnail: a.add(ctx, place, func() (image.Image, error) { return pages.Page(ctx, i, thumbnailPixels) }),
		})
	}
	hash, err := a.finish(ctx)
	return Drawing{Images: hash, Cover: a.Slides[0].Thumbnail.Hash, PDF: pdf}, err
}

// openSlides opens a deck's file as a PDF. It keeps what the converter makes,
// so that no later step has to convert again.
func (r *Runner) openSlides(ctx context.Context, deck Deck) (*render.Pages, slideseer.Hash, error) {
	pdf := deck.File.Hash
	if deck.Format != slideseer.FormatPDF {
		if r.Converter == nil || deck.Format == slideseer.FormatMarkdown || deck.Format == slideseer.FormatText {
			return nil, "", render.ErrNoConverter
		}
		r.report("converting slides", 0, 1)
		file, err := blobs.Bytes(ctx, r.Blobs, deck.File.Hash)
		if err != nil {
			return nil, "", err
		}
		var converted bytes.Buffer
		if err := r.Converter.Convert(ctx, &converted, bytes.NewReader(file)); err != nil {
			return nil, "", err
		}
		if pdf, err = blobs.AddBytes(ctx, r.Blobs, converted.Bytes()); err != nil {
			return nil, "", err
		}
	}
	pages, err := r.openPDF(ctx, pdf)
	if err != nil {
		return nil, "", err
	}
	if n := pages.Len(); n != deck.Count {
		return nil, "", errors.Join(fmt.Errorf("%w: %d pages for %d slides", slideseer.ErrMismatch, n, deck.Count), pages.Close())
	}
	return pages, pdf, nil
}

func (r *Runner) openPDF(ctx context.Context, hash slideseer.Hash) (*render.Pages, error) {
	file, err := blobs.Open(ctx, r.Blobs, hash)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	return render.Open(ctx, file, &render.Options{CacheDir: r.CacheDir})
}
