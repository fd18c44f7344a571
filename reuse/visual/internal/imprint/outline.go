package imprint

import (
	"math"

	"github.com/slideseer/slideseer/reuse/visual/internal/geometry"
	"github.com/slideseer/slideseer/reuse/visual/internal/raster"
	"github.com/slideseer/slideseer/reuse/visual/internal/simd"
)

// An outline is a whole picture in 8 by 8 signed bytes, with a mean of 0 and a
// fixed length. It does not change with size, stretch, brightness or contrast,
// and needs no features, so it finds the copies of a picture that has few.
const (
	outlineSide   = 8
	outlineSize   = outlineSide * outlineSide
	outlineLength = 127
	// symmetries counts the ways to turn and mirror a square.
	symmetries = 8
)

// outline appends the outline of p.
func (w *Worker) outline(dst []byte, p raster.Plane) []byte {
	small := w.arena.Resize(p, outlineSide, outlineSide).Pix
	var mean, squares float64
	for _, v := range small {
		mean += float64(v) / outlineSize
	}
	for _, v := range small {
		squares += (float64(v) - mean) * (float64(v) - mean)
	}
	for _, v := range small {
		dst = append(dst, byte(int8(math.Round((float64(v)-mean)*outlineLength/math.Sqrt(squares+1e-3)))))
	}
	return dst
}

// symmetry returns one of the symmetries of the square from -1 to 1.
func symmetry(s int) geometry.Affine {
	x, y := float64(1-s&1*2), float64(1-s&2)
	if s&4 != 0 {
		return geometry.Affine{XY: x, YX: y}
	}
	return geometry.Affine{XX: x, YY: y}
}

// across returns the map that lays a on b under a symmetry.
func across(a, b geometry.Rect, s int) geometry.Affine {
	square := geometry.Rect{X0: -1, Y0: -1, X1: 1, Y1: 1}
	return a.Onto(square).Then(symmetry(s)).Then(square.Onto(b))
}

// moved says where each symmetry takes each byte of an outline.
var moved = func() (to [symmetries][outlineSize]uint8) {
	grid := geometry.Pixels(0, 0, outlineSide, outlineSide)
	for s := range to {
		for i := range to[s] {
			x, y := across(grid, grid, s).Apply(float64(i%outlineSide), float64(i/outlineSide))
			to[s][i] = uint8(math.Round(y)*outlineSide + math.Round(x))
		}
	}
	return to
}()

// likeliestSymmetry returns the symmetry under which two outlines correlate
// best, or are best each other's negative, and how well.
func likeliestSymmetry(a, b []byte) (best int, correlation float64) {
	for s := range moved {
		dot := 0
		for i, to := range &moved[s] {
			dot += int(int8(a[i])) * int(int8(b[to]))
		}
		if c := math.Abs(float64(dot)) / (outlineLength * outlineLength); c > correlation {
			best, correlation = s, c
		}
	}
	return best, correlation
}

// An outline is hashed by the sides of random planes on which it lies
// (Charikar, 2002). Two that correlate at 0.99 share a hash nine times in ten.
const (
	outlineHashes = 10
	hashBits      = 32
)

var planes = func() (p [outlineSize * outlineHashes * hashBits]float32) {
	for i := range p {
		p[i] = float32(int(scramble(uint64(i))%15) - 7)
	}
	return p
}()

// hashOutline returns hashes that are the same for every symmetry of the
// outline and for its negative.
func hashOutline(outline []byte) (hashes [outlineHashes]uint32) {
	var turned [outlineSize]float32
	var sides [outlineHashes * hashBits]float32
	for s := range moved {
		for i, to := range &moved[s] {
			turned[to] = float32(int8(outline[i]))
		}
		simd.WeightedSum(sides[:], planes[:], turned[:], len(sides))
		for h := range hashes {
			var above, below uint64
			for _, side := range sides[h*hashBits:][:hashBits] {
				above, below = above<<1|bit(side > 0), below<<1|bit(side < 0)
			}
			hashes[h] = max(hashes[h], uint32(above), uint32(below))
		}
	}
	for h, sides := range hashes {
		hashes[h] = uint32(scramble(uint64(h)<<hashBits | uint64(sides)))
	}
	return hashes
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// scramble is the SplitMix64 hash.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
