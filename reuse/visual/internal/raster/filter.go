package raster

import (
	"image"
	"math"

	"github.com/slideseer/slideseer/reuse/visual/internal/simd"
)

// Blur returns p smoothed by a Gaussian, with its edges repeated.
func (a *Arena) Blur(p Plane, sigma float64) Plane {
	out := a.Plane(p.W, p.H)
	defer a.Release(a.Mark())

	radius := int(math.Ceil(3 * sigma))
	weights := a.Floats(2*radius + 1)
	for i := range weights {
		d := float64(i-radius) / sigma
		weights[i] = float32(math.Exp(-d * d / 2))
	}
	normalise(weights)

	// Down the columns into a padded row, then along it: the row stays in the
	// cache, and no plane is needed in between.
	padded, folded := a.Floats(p.W+2*radius), a.Floats(len(weights))
	row := padded[radius : radius+p.W]
	for y := range p.H {
		top, bottom := max(y-radius, 0), min(y+radius, p.H-1)
		taps := weights
		if bottom-top < 2*radius {
			taps = folded[:bottom-top+1]
			clear(taps)
			for i, w := range weights {
				taps[min(max(y-radius+i, top), bottom)-top] += w
			}
		}
		simd.WeightedSum(row, p.Pix[top*p.W:], taps, p.W)
		for i := range radius {
			padded[i], padded[radius+p.W+i] = row[0], row[p.W-1]
		}
		simd.WeightedSum(out.Row(y), padded, weights, 1)
	}
	return out
}

func normalise(weights []float32) {
	var sum float32
	for _, w := range weights {
		sum += w
	}
	for i := range weights {
		weights[i] /= sum
	}
}

// Halve returns every second pixel of p, which should be smooth already.
func (a *Arena) Halve(p Plane) Plane {
	out := a.Plane((p.W+1)/2, (p.H+1)/2)
	for y := range out.H {
		from, to := p.Row(2*y), out.Row(y)
		for x := range to {
			to[x] = from[2*x]
		}
	}
	return out
}

// Crop returns a copy of a part of p.
func (a *Arena) Crop(p Plane, r image.Rectangle) Plane {
	out := a.Plane(r.Dx(), r.Dy())
	for y := range out.H {
		copy(out.Row(y), p.Row(r.Min.Y + y)[r.Min.X:])
	}
	return out
}

// Resize returns p at another size, through a triangle filter that is wide
// enough not to alias. At the same size it returns p itself.
func (a *Arena) Resize(p Plane, w, h int) Plane {
	if w == p.W && h == p.H {
		return p
	}
	out := a.Plane(w, h)
	defer a.Release(a.Mark())
	between := a.Plane(h, p.W)
	a.resizeTransposed(between, p)
	a.resizeTransposed(out, between)
	return out
}

// resizeTransposed resamples the columns of src into the rows of dst. Columns
// are what vector instructions filter well, and two such steps make a resize.
func (a *Arena) resizeTransposed(dst, src Plane) {
	const band = 8 // rows transposed together, so that writes share cache lines
	step := float64(src.H) / float64(dst.W)
	reach := max(step, 1)
	weights, rows := a.Floats(int(2*reach)+2), a.Plane(src.W, band)
	for first := 0; first < dst.W; first += band {
		n := min(band, dst.W-first)
		for i := range n {
			centre := (float64(first+i)+0.5)*step - 0.5
			top := max(int(math.Floor(centre-reach))+1, 0)
			taps := weights[:min(int(math.Ceil(centre+reach)), src.H)-top]
			for j := range taps {
				taps[j] = float32(1 - math.Abs(float64(top+j)-centre)/reach)
			}
			normalise(taps)
			simd.WeightedSum(rows.Row(i), src.Pix[top*src.W:], taps, src.W)
		}
		for x := range src.W {
			to := dst.Pix[x*dst.W+first:][:n]
			for i := range to {
				to[i] = rows.Pix[i*src.W+x]
			}
		}
	}
}

// Fit returns the size that has the shape of w by h and about the given number
// of pixels, but no side longer than 4,096.
func Fit(w, h int, pixels float64) (int, int) {
	scale := min(math.Sqrt(pixels/(float64(w)*float64(h))), 4096/float64(max(w, h)))
	return max(int(float64(w)*scale+0.5), 1), max(int(float64(h)*scale+0.5), 1)
}
