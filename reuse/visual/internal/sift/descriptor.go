package sift

import "math/bits"

// A Descriptor holds four rows of four histograms of eight directions. The
// rows run along the feature's own direction.
type Descriptor = [cells * cells * bins]uint8

// Mirror returns the descriptor that the same region has in a mirrored picture.
func Mirror(d *Descriptor) (m Descriptor) {
	for cell := range cells * cells {
		from, to := d[cell*bins:][:bins], m[(cell^(cells*(cells-1)))*bins:][:bins]
		to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7] = from[0], from[7], from[6], from[5], from[4], from[3], from[2], from[1]
	}
	return m
}

// A Signature is a descriptor cut down to one bit a number: whether it is
// above the mean. It is what is kept to match features with.
type Signature [2]uint64

// Sign returns the signature of d.
func Sign(d *Descriptor) (s Signature) {
	sum := 0
	for _, v := range d {
		sum += int(v)
	}
	for i, v := range d {
		s[i/64] |= uint64(int64(sum-int(v)*len(d))) >> 63 << (i % 64)
	}
	return s
}

// Mirror returns the signature of the mirrored descriptor.
func (s Signature) Mirror() Signature {
	// A byte is a histogram, and half a word a row.
	mirror := func(w uint64) uint64 {
		const low = 0x0101010101010101
		w = bits.ReverseBytes64(bits.Reverse64(w))
		return bits.RotateLeft64(w<<1&^low|w>>7&low, 32)
	}
	return Signature{mirror(s[1]), mirror(s[0])}
}

// Distance counts the bits in which s and t differ.
func (s Signature) Distance(t Signature) int {
	return bits.OnesCount64(s[0]^t[0]) + bits.OnesCount64(s[1]^t[1])
}
