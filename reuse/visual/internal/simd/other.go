//go:build !amd64 || purego

package simd

func weightedSum(dst, src, weights []float32, stride int) {
	weightedSumPlain(dst, src, weights, stride)
}

func hessian(dst, src []float32, stride int, gain float32) { hessianPlain(dst, src, stride, gain) }

func polar(length, direction, src []float32, stride int) { polarPlain(length, direction, src, stride) }

func distances(dst []int32, v *[128]uint8, centres [][128]uint8) { distancesPlain(dst, v, centres) }

func peaks(mask []uint8, src []float32, stride int, least float32) {
	peaksPlain(mask, src, stride, least)
}
