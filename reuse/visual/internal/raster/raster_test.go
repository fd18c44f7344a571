package raster

import (
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func noise(r *rand.Rand, w, h int) Plane {
	p := Plane{w, h, make([]float32, w*h)}
	for i := range p.Pix {
		p.Pix[i] = 255 * r.Float32()
	}
	return p
}

// weighted is the plain form of a filter: a weighted mean around a point.
func weighted(x0, y0, x1, y1 int, value, weight func(x, y float64) float64) float64 {
	var sum, total float64
	for y := y0; y < y1; y++ {
		for x := x0; x < x1; x++ {
			w := weight(float64(x), float64(y))
			sum, total = sum+w*value(float64(x), float64(y)), total+w
		}
	}
	return sum / total
}

func TestFiltersAgreeWithTheirDefinitions(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var arena Arena
	for range 40 {
		arena.Reset()
		p := noise(r, 1+r.IntN(45), 1+r.IntN(20))
		at := func(x, y float64) float64 { return float64(p.At(float32(x), float32(y))) }
		sigma := 0.5 + 2*r.Float64()
		blurred, resized := arena.Blur(p, sigma), arena.Resize(p, 1+r.IntN(50), 1+r.IntN(30))

		radius := int(math.Ceil(3 * sigma))
		for i, got := range blurred.Pix {
			cx, cy := i%p.W, i/p.W
			require.InDelta(t, weighted(cx-radius, cy-radius, cx+radius+1, cy+radius+1, at, func(x, y float64) float64 {
				d := math.Hypot(x-float64(cx), y-float64(cy)) / sigma
				return math.Exp(-d * d / 2)
			}), got, 0.01)
		}
		triangle := func(from float64, to, n, m int) float64 {
			step := float64(n) / float64(m)
			return max(1-math.Abs(from+0.5-(float64(to)+0.5)*step)/max(step, 1), 0)
		}
		for i, got := range resized.Pix {
			require.InDelta(t, weighted(0, 0, p.W, p.H, at, func(x, y float64) float64 {
				return triangle(x, i%resized.W, p.W, resized.W) * triangle(y, i/resized.W, p.H, resized.H)
			}), got, 0.01)
		}
	}
}

func TestLineAgreesWithAt(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	p := noise(r, 30, 20)
	for range 500 {
		x, y, dx, dy := 36*r.Float32()-3, 26*r.Float32()-3, 2*r.Float32()-1, 2*r.Float32()-1
		var line [9]float32
		p.Line(line[:], x, y, dx, dy)
		for i, got := range line {
			require.InDelta(t, p.At(x+float32(i)*dx, y+float32(i)*dy), got, 0.01)
		}
	}
}

func TestEveryImageTypeGivesTheSameGrey(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	box := image.Rect(3, -2, 43, 28)
	var arena Arena
	for _, m := range []draw.Image{image.NewRGBA(box), image.NewNRGBA(box), image.NewGray(box), image.NewPaletted(box, palette.Plan9)} {
		for i := range 40 * 30 {
			m.Set(3+i%40, i/40-2, color.NRGBA{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32())})
		}
		// The wrapper hides the type. The second size averages blocks.
		require.InDeltaSlice(t, arena.Grey(struct{ image.Image }{m}, 40, 30).Pix, arena.Grey(m, 40, 30).Pix, 1.5)
		require.InDeltaSlice(t, arena.Resize(arena.Grey(m, 40, 30), 5, 4).Pix, arena.Grey(m, 5, 4).Pix, 6)
	}
}

func TestContent(t *testing.T) {
	p := Plane{10, 8, make([]float32, 80)}
	p.Pix[9] = 5
	require.True(t, p.Content().Empty())
	p.Pix[23], p.Pix[56] = 200, 200
	require.Equal(t, image.Rect(3, 2, 7, 6), p.Content())
}
