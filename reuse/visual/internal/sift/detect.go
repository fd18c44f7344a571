// Package sift finds the regions of a picture that can be found again in an
// edited copy, and describes each by 128 numbers.
//
// Regions are extrema of the determinant of the Hessian over place and scale,
// and may be adapted to an affine shape (Mikolajczyk and Schmid, "Scale & affine
// invariant interest point detectors", 2004). The descriptor is Lowe's SIFT
// ("Distinctive image features from scale-invariant keypoints", 2004), sampled
// on a grid that turns with the region, and square-rooted as Arandjelović and
// Zisserman propose (2012).
package sift

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/slideseer/slideseer/reuse/visual/internal/raster"
	"github.com/slideseer/slideseer/reuse/visual/internal/simd"
)

// A Feature is a region and its description.
type Feature struct {
	// X, Y and Scale are in pixels. Angle is in turns, from x towards y.
	X, Y, Scale, Angle float32
	Descriptor         Descriptor
}

// Options choose the kind of region.
type Options struct {
	// Most is the greatest number of features.
	Most int
	// Affine gives Hessian-affine regions: blobs and saddles, each with an
	// elliptical shape, the strongest first. Otherwise regions are round blobs,
	// described so that a picture and its negative agree, and large ones are
	// preferred since they survive shrinking.
	Affine bool
}

const (
	// Lowe's values: levels to an octave, and the blur of an octave's first
	// level and of the input.
	levels     = 3
	baseSigma  = 1.6
	inputSigma = 0.5

	// minResponse is that of a blob about ten grey levels deep.
	minResponse = 6
	// smallestOctave is the least side, in pixels, that is still searched.
	smallestOctave = 10
)

// An Extractor keeps its buffers from one picture to the next. The zero value
// is ready for use, by one goroutine at a time.
type Extractor struct {
	octaves  [][levels + 2]raster.Plane
	mask     []uint8
	points   []point
	features []Feature
	patch    patch
}

// A point is an extremum, in the pixels of its octave.
type point struct {
	x, y, sigma   float32
	rank          float32
	octave, level uint8
	bright        bool
}

// Extract returns the features of p, best first. They are valid until the next call.
func (e *Extractor) Extract(arena *raster.Arena, p raster.Plane, opts Options) []Feature {
	defer arena.Release(arena.Mark())
	e.octaves, e.points, e.features = e.octaves[:0], e.points[:0], e.features[:0]
	base := arena.Blur(p, math.Sqrt(baseSigma*baseSigma-inputSigma*inputSigma))
	for min(base.W, base.H) >= smallestOctave {
		octave := [levels + 2]raster.Plane{base}
		for l := 1; l < len(octave); l++ {
			from, to := sigmaAt(float64(l-1)), sigmaAt(float64(l))
			octave[l] = arena.Blur(octave[l-1], math.Sqrt(to*to-from*from))
		}
		e.octaves = append(e.octaves, octave)
		e.search(arena, 1, opts)
		if opts.Affine {
			e.search(arena, -1, opts)
		}
		base = arena.Halve(octave[levels])
	}
	slices.SortFunc(e.points, func(a, b point) int {
		if a.rank != b.rank {
			return cmp.Compare(b.rank, a.rank)
		}
		return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x))
	})
	for _, pt := range e.points {
		if len(e.features) >= opts.Most {
			break
		}
		e.describe(pt, opts.Affine)
	}
	return e.features[:min(len(e.features), opts.Most)]
}

func sigmaAt(level float64) float64 { return baseSigma * math.Exp2(level/levels) }

// search adds the blobs of the newest octave to e.points, or with a sign of -1
// its saddles.
func (e *Extractor) search(arena *raster.Arena, sign float64, opts Options) {
	defer arena.Release(arena.Mark())
	octave := &e.octaves[len(e.octaves)-1]
	w, h := octave[0].W, octave[0].H

	// A plane is taken as one long row, so the responses in its first and last
	// columns mean nothing, and what is next to them is passed over.
	var responses [levels + 2][]float32
	for l, p := range octave {
		responses[l] = arena.Floats(w * h)
		simd.Hessian(responses[l][w+1:w*(h-1)-1], p.Pix, w, float32(sign*math.Pow(sigmaAt(float64(l)), 4)))
	}
	first, end := 2*w+2, (h-2)*w-2
	maskBytes := (end - first + 7) / 8
	e.mask = slices.Grow(e.mask[:0], maskBytes)[:maskBytes]
	for l := 1; l <= levels; l++ {
		c := cube{responses[l-1], responses[l], responses[l+1], w}
		simd.Peaks(e.mask, c.level[first-w-1:], w, minResponse)
		for at, set := range e.mask {
			for ; set != 0; set &= set - 1 {
				i := first + 8*at + bits.TrailingZeros8(set)
				if x := i % w; i < end && x >= 2 && x < w-2 && c.highest(i) {
					e.addPoint(&c, x, i/w, l, opts)
				}
			}
		}
	}
}

func (e *Extractor) addPoint(c *cube, x, y, level int, opts Options) {
	octave, i := len(e.octaves)-1, y*c.stride+x
	dx, dy, dl := c.peak(i)
	pix := e.octaves[octave][level].Pix
	pt := point{
		x: float32(x) + dx, y: float32(y) + dy, sigma: float32(sigmaAt(float64(level) + float64(dl))),
		rank:   c.level[i],
		octave: uint8(octave), level: uint8(level),
	}
	if !opts.Affine {
		pt.bright = pix[i-1]+pix[i+1]+pix[i-c.stride]+pix[i+c.stride] < 4*pix[i]
		// The response grows as the square of contrast.
		size := pt.sigma * float32(int(1)<<octave)
		pt.rank *= size * size
	}
	e.points = append(e.points, pt)
}

// A cube is the responses at three neighbouring scales.
type cube struct {
	finer, level, coarser []float32
	stride                int
}

// highest reports whether a peak of the middle level is above its neighbours in
// the other two. Of equal neighbours in its own level, the first counts.
func (c *cube) highest(i int) bool {
	var most float32
	for row := i - c.stride; row <= i+c.stride; row += c.stride {
		f, g := c.finer[row-1:row+2], c.coarser[row-1:row+2]
		most = max(most, f[0], f[1], f[2], g[0], g[1], g[2])
	}
	v, above := c.level[i], c.level[i-c.stride-1:]
	return v >= most && v > c.level[i-1] && v > above[0] && v > above[1] && v > above[2]
}

// peak returns how far from i the response truly peaks, in pixels and levels.
func (c *cube) peak(i int) (dx, dy, dl float32) {
	r, s := c.level, c.stride
	gx, gy := (r[i+1]-r[i-1])/2, (r[i+s]-r[i-s])/2
	xx, yy := r[i+1]+r[i-1]-2*r[i], r[i+s]+r[i-s]-2*r[i]
	xy := (r[i+s+1] + r[i-s-1] - r[i+s-1] - r[i-s+1]) / 4
	if det := xx*yy - xy*xy; det > 0 {
		dx, dy = min(max((xy*gy-yy*gx)/det, -1), 1), min(max((xy*gx-xx*gy)/det, -1), 1)
	}
	return dx, dy, vertex(c.finer[i], r[i], c.coarser[i])
}

// vertex returns where the parabola through three values at -1, 0 and 1 turns.
func vertex(before, at, after float32) float32 {
	bend := before + after - 2*at
	if bend == 0 {
		return 0
	}
	return (before - after) / (2 * bend)
}
