package imprint

import (
	"iter"
	"math"
	"slices"

	"github.com/slideseer/slideseer/reuse/visual/internal/vocab"
)

// A key is a hash that copies of a picture are likely to share.
//
// Most keys are phrases: two neighbouring visual words, and how they lie to each
// other. Any two pictures share dozens of single words, but few phrases. The
// rest, told by their lowest bit, are hashes of the whole picture.
type key uint32

func phraseKey(hash uint64) key { return key(hash) &^ 1 }
func wholeKey(hash uint32) key  { return key(hash) | 1 }
func (k key) whole() bool       { return k&1 != 0 }

// A pose is where a phrase is: the middle, length and direction of the line
// between its words.
type pose struct {
	// x and y are in 255ths of the picture's longer side, and length is the
	// logarithm of such a distance, in lengthSteps to an octave.
	x, y, length uint8
	// angle is in 256ths of a turn.
	angle uint8
}

const lengthSteps = 16

// allKeys yields the keys of m with their poses.
func (m *Imprint) allKeys() iter.Seq2[key, pose] {
	return func(yield func(key, pose) bool) {
		if m.source != (Source{}) && !yield(wholeKey(le.Uint32(m.source[:])), pose{}) {
			return
		}
		for b := m.keys; len(b) >= keySize; b = b[keySize:] {
			if !yield(key(le.Uint32(b[4:])), pose{b[0], b[1], b[2], b[3]}) {
				return
			}
		}
	}
}

// makeKeys returns the stored form of the keys, in rising order.
func makeKeys(m *Imprint, features []feature) []byte {
	entries := make([]uint64, 0, 2*outlineHashes+phraseBudget)
	for outline := range slices.Chunk(m.outlines, outlineSize) {
		for _, hash := range hashOutline(outline) {
			entries = append(entries, uint64(wholeKey(hash))<<32)
		}
	}
	// A picture with few features can afford more phrases for each.
	count := min(phraseBudget/max(len(features), 1), mostNeighbours)
	for i := range features {
		for _, j := range neighbours(features, i, count) {
			if j < 0 {
				break
			}
			if k, p, ok := phrase(&features[i], &features[j], 255/float64(max(m.w, m.h))); ok {
				entries = append(entries, uint64(k)<<32|uint64(le.Uint32([]byte{p.x, p.y, p.length, p.angle})))
			}
		}
	}
	slices.Sort(entries)
	entries = slices.Compact(entries)

	// A phrase that a picture repeats, as in a grid, says little about where it is.
	const mostRepeats = 2
	stored := make([]byte, 0, len(entries)*keySize)
	for len(entries) > 0 {
		n := 1
		for n < len(entries) && entries[n]>>32 == entries[0]>>32 {
			n++
		}
		for i := 0; i < n && n <= mostRepeats; i++ {
			stored = le.AppendUint64(stored, entries[i])
		}
		entries = entries[n:]
	}
	return stored
}

const (
	phraseBudget   = 2000
	mostNeighbours = 10
)

// neighbours returns up to count features nearest to features[i], then -1s.
// They are of about its size, so that a smaller copy has both or neither, and
// far enough off to describe something else.
func neighbours(features []feature, i, count int) (nearest [mostNeighbours]int) {
	const (
		smallest, largest = 0.7, 2.0
		closest           = 5.0 // times the scale
	)
	var distances [mostNeighbours]float32
	for k := range nearest {
		nearest[k], distances[k] = -1, math.MaxFloat32
	}
	a := &features[i]
	size := a.U*a.U + a.V*a.V
	for j := range features {
		b := &features[j]
		distance := (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y)
		if distance >= distances[count-1] {
			continue
		}
		other := b.U*b.U + b.V*b.V
		if other < smallest*smallest*size || other > largest*largest*size || distance < closest*closest*size {
			continue
		}
		k := count - 1
		for ; k > 0 && distances[k-1] > distance; k-- {
			nearest[k], distances[k] = nearest[k-1], distances[k-1]
		}
		nearest[k], distances[k] = j, distance
	}
	return nearest
}

// phrase hashes two features in a way that no shift, turn, scaling or mirroring
// changes. It reports false for two that cannot be told apart, and so have no
// direction. unit takes pixels to the units of a pose.
func phrase(a, b *feature, unit float64) (key, pose, bool) {
	dx, dy := float64(b.X-a.X), float64(b.Y-a.Y)
	// Each word, less its last digit, goes with the angle from its direction to
	// the other feature, in eighths of a turn either way. Right angles fall in
	// the middle of a step.
	half := func(f *feature, dx, dy float64) uint64 {
		u, v := float64(f.U), float64(f.V)
		angle := math.Round(math.Atan2(math.Abs(u*dy-v*dx), u*dx+v*dy) * 4 / math.Pi)
		return uint64(f.word/vocab.Branches)<<3 | uint64(angle)
	}
	first, second := half(a, dx, dy), half(b, -dx, -dy)
	if first > second {
		first, second, a, b, dx, dy = second, first, b, a, -dx, -dy
	}
	sizeA, sizeB := math.Log2(float64(a.U*a.U+a.V*a.V))/2, math.Log2(float64(b.U*b.U+b.V*b.V))/2
	length := math.Log2(dx*dx+dy*dy) / 2
	apart := uint64(max(2*length-sizeA-sizeB, 0))   // in half octaves
	larger := uint64(max(1.5*(sizeA-sizeB)+4.5, 0)) // in two thirds of an octave
	octet := func(v float64) uint8 { return uint8(min(max(v+0.5, 0), 255)) }
	return phraseKey(scramble(first<<40 | second<<16 | apart<<8 | larger)), pose{
		x: octet(float64(a.X+b.X) / 2 * unit), y: octet(float64(a.Y+b.Y) / 2 * unit),
		length: octet((length + math.Log2(unit) + 4) * lengthSteps),
		angle:  uint8(int(math.Atan2(dy, dx)*128/math.Pi + 256.5)),
	}, first != second
}
