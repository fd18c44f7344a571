package render

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/slideseer/slideseer"
)

// A canvas is the image of a sketch. It takes positions in points on the slide.
type canvas struct {
	img    *image.RGBA
	origin image.Point // where img starts on the scaled slide
	scale  float64     // pixels a point
	*typesetter
}

func newCanvas(crop image.Rectangle, scale float64, fonts fonts) *canvas {
	img := image.NewRGBA(image.Rectangle{Max: crop.Size()})
	draw.Draw(img, img.Bounds(), image.White, image.Point{}, draw.Src)
	return &canvas{img, crop.Min, scale, &typesetter{fonts: fonts}}
}

func (c *canvas) pixels(b slideseer.Box) image.Rectangle {
	const far = 1 << 24 // a box may lie anywhere, but must not overflow
	at := func(x float64) int { return int(math.Round(max(-far, min(x*c.scale, far)))) }
	return image.Rect(at(b.X), at(b.Y), at(b.X+b.Width), at(b.Y+b.Height)).Sub(c.origin)
}

func (c *canvas) fill(b slideseer.Box, with color.Color) {
	draw.Draw(c.img, c.pixels(b), image.NewUniform(with), image.Point{}, draw.Src)
}

func (c *canvas) outline(b slideseer.Box, with color.Color) {
	r, t := c.pixels(b), max(int(c.scale), 1)
	for _, edge := range []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X+t, r.Min.Y+t),
		image.Rect(r.Min.X, r.Max.Y, r.Max.X+t, r.Max.Y+t),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+t, r.Max.Y),
		image.Rect(r.Max.X, r.Min.Y, r.Max.X+t, r.Max.Y),
	} {
		draw.Draw(c.img, edge, image.NewUniform(with), image.Point{}, draw.Src)
	}
}

func (c *canvas) picture(b slideseer.Box, img image.Image) {
	r := c.pixels(b)
	// The kernel scaler is smoother when shrinking, but takes memory for the
	// whole of its target, seen or not.
	scaler := draw.Scaler(draw.ApproxBiLinear)
	if r.Dx() < img.Bounds().Dx() && r.Dx()*img.Bounds().Dy() < 1<<22 && r.Dy() < img.Bounds().Dy() {
		scaler = draw.BiLinear
	}
	scaler.Scale(c.img, r, img, img.Bounds(), draw.Over, nil)
}
