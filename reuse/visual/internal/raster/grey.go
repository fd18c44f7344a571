package raster

import (
	"image"
	"image/color"
	"slices"
)

// Grey returns the brightness of m as a plane of the given size. What is
// transparent is laid on white, unless m would vanish there, as white
// lettering does; then it is laid on black.
func (a *Arena) Grey(m image.Image, w, h int) Plane {
	const pale = 215
	p := a.flatten(m, w, h, 255)
	if o, ok := m.(interface{ Opaque() bool }); !slices.ContainsFunc(p.Pix, func(v float32) bool { return v < pale }) && (!ok || !o.Opaque()) {
		p = a.flatten(m, w, h, 0)
	}
	return a.Resize(p, w, h)
}

// flatten lays m on paper of some brightness. It averages blocks of pixels as
// it goes, so that the result is less than four times w by h a side however
// large m is.
func (a *Arena) flatten(m image.Image, w, h int, paper float32) Plane {
	bounds := m.Bounds()
	read := rowReader(m, paper)
	outW, outH := bounds.Dx()/max(bounds.Dx()/(2*w), 1), bounds.Dy()/max(bounds.Dy()/(2*h), 1)
	out := a.Plane(outW, outH)
	if outW == bounds.Dx() && outH == bounds.Dy() {
		for y := range outH {
			read(out.Row(y), bounds.Min.Y+y)
		}
		return out
	}
	// Not from the arena, which would keep the rows of a very wide picture.
	row, sums := make([]float32, bounds.Dx()), make([]float32, bounds.Dx())
	for y := range outH {
		top, bottom := edge(y, outH, bounds.Dy()), edge(y+1, outH, bounds.Dy())
		clear(sums)
		for from := top; from < bottom; from++ {
			read(row, bounds.Min.Y+from)
			for x, v := range row {
				sums[x] += v
			}
		}
		for x := range outW {
			block := sums[edge(x, outW, len(sums)):edge(x+1, outW, len(sums))]
			var sum float32
			for _, v := range block {
				sum += v
			}
			out.Pix[y*outW+x] = sum / float32(len(block)*(bottom-top))
		}
	}
	return out
}

// edge returns where block i of n starts among length pixels.
func edge(i, n, length int) int { return int(int64(i) * int64(length) / int64(n)) }

// rowReader returns a function that reads a row of m. It has a loop for each
// type that the decoders commonly return.
func rowReader(m image.Image, paper float32) func(dst []float32, y int) {
	left := m.Bounds().Min.X
	switch m := m.(type) {
	case *image.YCbCr:
		return func(dst []float32, y int) { Widen(dst, m.Y[m.YOffset(left, y):]) }
	case *image.Gray:
		return func(dst []float32, y int) { Widen(dst, m.Pix[m.PixOffset(left, y):]) }
	case *image.RGBA:
		return func(dst []float32, y int) {
			pix := m.Pix[m.PixOffset(left, y):]
			for x := range dst {
				c := pix[4*x : 4*x+4]
				dst[x] = luma(c[0], c[1], c[2]) + paper/255*float32(255-c[3])
			}
		}
	case *image.NRGBA:
		return func(dst []float32, y int) {
			pix := m.Pix[m.PixOffset(left, y):]
			for x := range dst {
				c := pix[4*x : 4*x+4]
				dst[x] = mix(paper, luma(c[0], c[1], c[2]), float32(c[3])*(1.0/255))
			}
		}
	case *image.Paletted:
		var greys [256]float32
		for i, c := range m.Palette[:min(len(m.Palette), len(greys))] {
			greys[i] = onPaper(c, paper)
		}
		return func(dst []float32, y int) {
			for x, i := range m.Pix[m.PixOffset(left, y):][:len(dst)] {
				dst[x] = greys[i]
			}
		}
	}
	return func(dst []float32, y int) {
		for x := range dst {
			dst[x] = onPaper(m.At(left+x, y), paper)
		}
	}
}

// Widen fills dst from the start of src.
func Widen(dst []float32, src []uint8) {
	for x, v := range src[:len(dst)] {
		dst[x] = float32(v)
	}
}

// luma weighs the colours as JPEG does.
func luma(r, g, b uint8) float32 {
	return float32(19595*int32(r)+38470*int32(g)+7471*int32(b)) * (1.0 / 65536)
}

func onPaper(c color.Color, paper float32) float32 {
	r, g, b, a := c.RGBA()
	return luma(uint8(r>>8), uint8(g>>8), uint8(b>>8)) + paper*(1-float32(a)/0xffff)
}
