//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// lanes is how many float32 values fill a register. The assembly needs at
// least that many outputs: it covers a ragged end by stepping back.
const lanes = 8

func weightedSum(dst, src, weights []float32, stride int) {
	if cpu.X86.HasAVX2 && len(dst) >= lanes {
		weightedSumAVX2(dst, src, weights, stride)
		return
	}
	weightedSumPlain(dst, src, weights, stride)
}

func hessian(dst, src []float32, stride int, gain float32) {
	if cpu.X86.HasAVX2 && len(dst) >= lanes {
		hessianAVX2(dst, src, stride, gain)
		return
	}
	hessianPlain(dst, src, stride, gain)
}

func polar(length, direction, src []float32, stride int) {
	if cpu.X86.HasAVX2 && len(length) >= lanes {
		polarAVX2(length, direction, src, stride, &[6]float32{tiny, atanBend, 1, 2, 4, 8})
		return
	}
	polarPlain(length, direction, src, stride)
}

func distances(dst []int32, v *[128]uint8, centres [][128]uint8) {
	if cpu.X86.HasAVX2 && len(dst) > 0 {
		distancesAVX2(dst, v, centres)
		return
	}
	distancesPlain(dst, v, centres)
}

func peaks(mask []uint8, src []float32, stride int, least float32) {
	if cpu.X86.HasAVX2 && len(mask) > 0 {
		peaksAVX2(mask, src, stride, least)
		return
	}
	peaksPlain(mask, src, stride, least)
}

//go:noescape
func peaksAVX2(mask []uint8, src []float32, stride int, least float32)

//go:noescape
func weightedSumAVX2(dst, src, weights []float32, stride int)

//go:noescape
func hessianAVX2(dst, src []float32, stride int, gain float32)

//go:noescape
func polarAVX2(length, direction, src []float32, stride int, constants *[6]float32)

//go:noescape
func distancesAVX2(dst []int32, v *[128]uint8, centres [][128]uint8)
