package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/align"
)

// A heatMap has a row for each slide and a column for each paragraph.
type heatMap struct {
	Rows, Columns int
	// Image has a pixel for each score.
	Image template.URL
	// Path is the points of a line through each link's best paragraph.
	Path     string
	Links    []slideseer.Link
	Sections []heatSection
}

type heatSection struct {
	Title      string
	Start, Len int
}

func newHeatMap(paper *slideseer.Document, e *align.Explanation) (heatMap, error) {
	h := heatMap{Rows: len(e.Scores), Columns: len(paper.Paragraphs), Links: e.Alignment.Links}
	if h.Rows == 0 || h.Columns == 0 {
		return h, nil
	}
	img := image.NewNRGBA(image.Rect(0, 0, h.Columns, h.Rows))
	var path strings.Builder
	for y, row := range e.Scores {
		for x, score := range row {
			// The root lifts the low scores, which most are, into sight.
			img.SetNRGBA(x, y, color.NRGBA{R: 0x2f, G: 0x6f, B: 0xc0, A: uint8(255 * math.Sqrt(score))})
		}
		if link := h.Links[y]; !link.IsNil() {
			fmt.Fprintf(&path, "%d.5,%d.5 ", link.Best, y)
		}
	}
	for _, s := range paper.Sections() {
		if s.Parent < 0 {
			h.Sections = append(h.Sections, heatSection{s.Title, s.Paragraphs.Start, s.Paragraphs.Len()})
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, img)
	h.Image, h.Path = template.URL("data:image/png;base64,"+base64.StdEncoding.EncodeToString(file.Bytes())), path.String()
	return h, err
}
