package extract

import (
	"context"
	"image"
)

// An OCR reads the text of a page that has only a picture of it.
type OCR interface {
	// Recognize returns the words on a page, in any order. It may be called for
	// several pages at once.
	Recognize(ctx context.Context, page image.Image) ([]Word, error)
}

// A Word is one word that an [OCR] found.
type Word struct {
	Text string
	// Bounds is where it stands, in the pixels of the page's image.
	Bounds image.Rectangle
}
