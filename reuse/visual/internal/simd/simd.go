// Package simd holds the inner loops of picture matching. On amd64 with AVX2
// they run in assembly; elsewhere, or with the build tag purego, in plain Go.
// Both give the same bits: neither fuses a multiplication with an addition,
// and they add in the same order.
package simd

// WeightedSum sets dst[i] to the sum over j of weights[j]*src[i+j*stride].
// With a stride of 1 it filters along a row, and with a row's length down the
// columns. dst must not overlap src, and weights must not be empty.
func WeightedSum(dst, src, weights []float32, stride int) {
	_ = weights[0]
	weightedSum(dst, src[:len(dst)+(len(weights)-1)*stride], weights, stride)
}

// Hessian sets dst[i] to gain times the determinant of the Hessian at
// src[i+stride+1], where src holds three rows that start stride apart.
func Hessian(dst, src []float32, stride int, gain float32) {
	hessian(dst, src[:len(dst)+2*stride+2], stride, gain)
}

// Polar gives the gradient at src[i+stride+1] as a length and a direction,
// where src holds rows that start stride apart. The direction runs from 0 to 8
// for a full turn from the x axis towards the y axis, and is within a quarter
// of a degree.
func Polar(length, direction, src []float32, stride int) {
	polar(length, direction[:len(length)], src[:len(length)+2*stride+2], stride)
}

// Distances sets dst[i] to the squared distance from v to centres[i].
func Distances(dst []int32, v *[128]uint8, centres [][128]uint8) {
	distances(dst, v, centres[:len(dst)])
}

// Peaks sets bit i%8 of mask[i/8] if src[i+stride+1] is above least, and none of
// its eight neighbours is above it. It clears the other bits. src holds rows
// that start stride apart.
func Peaks(mask []uint8, src []float32, stride int, least float32) {
	peaks(mask, src[:8*len(mask)+2*stride+2], stride, least)
}
