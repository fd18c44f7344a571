//go:build !purego

#include "textflag.h"

// NEXT moves the index AX on by one register and repeats the loop. CX is the
// last index at which a whole register fits: a ragged end is redone from there.
#define NEXT(loop, done) \
	CMPQ    AX, CX \
	JGE     done   \
	ADDQ    $8, AX \
	CMPQ    AX, CX \
	CMOVQGT CX, AX \
	JMP     loop

// func weightedSumAVX2(dst, src, weights []float32, stride int)
TEXT ·weightedSumAVX2(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVQ weights_base+48(FP), R8
	MOVQ weights_len+56(FP), R9
	MOVQ stride+72(FP), R10
	SHLQ $2, R10
	SUBQ $8, CX
	XORQ AX, AX

	// Four registers at a time, to hide the latency of the additions.
wide:
	LEAQ   32(AX), BX
	CMPQ   BX, CX
	JGT    narrow
	LEAQ   (SI)(AX*4), DX
	XORQ   BX, BX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3

widetap:
	VBROADCASTSS (R8)(BX*4), Y4
	VMULPS       (DX), Y4, Y5
	VMULPS       32(DX), Y4, Y6
	VMULPS       64(DX), Y4, Y7
	VMULPS       96(DX), Y4, Y8
	VADDPS       Y5, Y0, Y0
	VADDPS       Y6, Y1, Y1
	VADDPS       Y7, Y2, Y2
	VADDPS       Y8, Y3, Y3
	ADDQ         R10, DX
	INCQ         BX
	CMPQ         BX, R9
	JLT          widetap
	VMOVUPS      Y0, (DI)(AX*4)
	VMOVUPS      Y1, 32(DI)(AX*4)
	VMOVUPS      Y2, 64(DI)(AX*4)
	VMOVUPS      Y3, 96(DI)(AX*4)
	ADDQ         $32, AX
	JMP          wide

narrow:
	LEAQ   (SI)(AX*4), DX
	XORQ   BX, BX
	VXORPS Y0, Y0, Y0

narrowtap:
	VBROADCASTSS (R8)(BX*4), Y4
	VMULPS       (DX), Y4, Y5
	VADDPS       Y5, Y0, Y0
	ADDQ         R10, DX
	INCQ         BX
	CMPQ         BX, R9
	JLT          narrowtap
	VMOVUPS      Y0, (DI)(AX*4)
	NEXT(narrow, done)

done:
	VZEROUPPER
	RET

// func hessianAVX2(dst, src []float32, stride int, gain float32)
TEXT ·hessianAVX2(SB), NOSPLIT, $0-60
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         src_base+24(FP), SI // the row above
	MOVQ         stride+48(FP), R10
	LEAQ         (SI)(R10*4), R8     // the row
	LEAQ         (R8)(R10*4), R9     // the row below
	VBROADCASTSS gain+56(FP), Y7
	MOVL         $0x3e800000, BX     // 0.25
	VMOVD        BX, X6
	VBROADCASTSS X6, Y6
	SUBQ         $8, CX
	XORQ         AX, AX

loop:
	VMOVUPS 4(R8)(AX*4), Y0
	VADDPS  Y0, Y0, Y0
	VMOVUPS (R8)(AX*4), Y1
	VADDPS  8(R8)(AX*4), Y1, Y1
	VSUBPS  Y0, Y1, Y1          // xx
	VMOVUPS 4(SI)(AX*4), Y2
	VADDPS  4(R9)(AX*4), Y2, Y2
	VSUBPS  Y0, Y2, Y2          // yy
	VMOVUPS (SI)(AX*4), Y3
	VADDPS  8(R9)(AX*4), Y3, Y3
	VSUBPS  8(SI)(AX*4), Y3, Y3
	VSUBPS  (R9)(AX*4), Y3, Y3
	VMULPS  Y6, Y3, Y3          // xy
	VMULPS  Y2, Y1, Y1
	VMULPS  Y3, Y3, Y3
	VSUBPS  Y3, Y1, Y1
	VMULPS  Y7, Y1, Y1
	VMOVUPS Y1, (DI)(AX*4)
	NEXT(loop, done)

done:
	VZEROUPPER
	RET

// func polarAVX2(length, direction, src []float32, stride int, constants *[6]float32)
TEXT ·polarAVX2(SB), NOSPLIT, $0-88
	MOVQ         length_base+0(FP), DI
	MOVQ         length_len+8(FP), CX
	MOVQ         direction_base+24(FP), DX
	MOVQ         src_base+48(FP), SI
	MOVQ         stride+72(FP), R10
	LEAQ         (SI)(R10*4), R8
	LEAQ         (R8)(R10*4), R9
	MOVQ         constants+80(FP), BX
	VBROADCASTSS (BX), Y8    // tiny
	VBROADCASTSS 4(BX), Y9   // atanBend
	VBROADCASTSS 8(BX), Y10  // 1
	VBROADCASTSS 12(BX), Y11 // 2
	VBROADCASTSS 16(BX), Y12 // 4
	VBROADCASTSS 20(BX), Y13 // 8
	VPCMPEQD     Y14, Y14, Y14
	VPSRLD       $1, Y14, Y14 // every bit but the sign
	VXORPS       Y7, Y7, Y7
	SUBQ         $8, CX
	XORQ         AX, AX

loop:
	VMOVUPS   8(R8)(AX*4), Y0
	VSUBPS    (R8)(AX*4), Y0, Y0  // x
	VMOVUPS   4(R9)(AX*4), Y1
	VSUBPS    4(SI)(AX*4), Y1, Y1 // y
	VMULPS    Y0, Y0, Y2
	VMULPS    Y1, Y1, Y3
	VADDPS    Y3, Y2, Y2
	VSQRTPS   Y2, Y2
	VMOVUPS   Y2, (DI)(AX*4)
	VANDPS    Y14, Y0, Y2         // |x|
	VANDPS    Y14, Y1, Y3         // |y|
	VMINPS    Y3, Y2, Y4
	VMAXPS    Y3, Y2, Y5
	VMAXPS    Y8, Y5, Y5
	VDIVPS    Y5, Y4, Y4          // t
	VSUBPS    Y4, Y10, Y5
	VMULPS    Y9, Y5, Y5
	VADDPS    Y10, Y5, Y5
	VMULPS    Y5, Y4, Y4          // the direction within its octant
	VCMPPS    $1, Y3, Y2, Y6      // |x| < |y|
	VSUBPS    Y4, Y11, Y5
	VBLENDVPS Y6, Y5, Y4, Y4
	VCMPPS    $1, Y7, Y0, Y6      // x < 0
	VSUBPS    Y4, Y12, Y5
	VBLENDVPS Y6, Y5, Y4, Y4
	VCMPPS    $1, Y7, Y1, Y6      // y < 0
	VSUBPS    Y4, Y13, Y5
	VBLENDVPS Y6, Y5, Y4, Y4
	VMOVUPS   Y4, (DX)(AX*4)
	NEXT(loop, done)

done:
	VZEROUPPER
	RET

// SQUARES adds to Y8 the squared differences of 16 bytes of a centre from the
// 16 words in v.
#define SQUARES(offset, v) \
	VPMOVZXBW offset(SI), Y9 \
	VPSUBW    v, Y9, Y9      \
	VPMADDWD  Y9, Y9, Y9     \
	VPADDD    Y9, Y8, Y8

// func distancesAVX2(dst []int32, v *[128]uint8, centres [][128]uint8)
TEXT ·distancesAVX2(SB), NOSPLIT, $0-56
	MOVQ      dst_base+0(FP), DI
	MOVQ      dst_len+8(FP), CX
	MOVQ      v+24(FP), AX
	MOVQ      centres_base+32(FP), SI
	VPMOVZXBW (AX), Y0
	VPMOVZXBW 16(AX), Y1
	VPMOVZXBW 32(AX), Y2
	VPMOVZXBW 48(AX), Y3
	VPMOVZXBW 64(AX), Y4
	VPMOVZXBW 80(AX), Y5
	VPMOVZXBW 96(AX), Y6
	VPMOVZXBW 112(AX), Y7

loop:
	VPXOR        Y8, Y8, Y8
	SQUARES(0, Y0)
	SQUARES(16, Y1)
	SQUARES(32, Y2)
	SQUARES(48, Y3)
	SQUARES(64, Y4)
	SQUARES(80, Y5)
	SQUARES(96, Y6)
	SQUARES(112, Y7)
	VEXTRACTI128 $1, Y8, X9
	VPADDD       X9, X8, X8
	VPSHUFD      $0x4e, X8, X9
	VPADDD       X9, X8, X8
	VPSHUFD      $0xb1, X8, X9
	VPADDD       X9, X8, X8
	VMOVD        X8, (DI)
	ADDQ         $128, SI
	ADDQ         $4, DI
	DECQ         CX
	JNZ          loop
	VZEROUPPER
	RET

// func peaksAVX2(mask []uint8, src []float32, stride int, least float32)
TEXT ·peaksAVX2(SB), NOSPLIT, $0-60
	MOVQ         mask_base+0(FP), DI
	MOVQ         mask_len+8(FP), CX
	MOVQ         src_base+24(FP), SI
	MOVQ         stride+48(FP), R10
	VBROADCASTSS least+56(FP), Y7

loop:
	VMOVUPS   (SI), Y0
	VMAXPS    4(SI), Y0, Y0
	VMAXPS    8(SI), Y0, Y0
	VMAXPS    (SI)(R10*4), Y0, Y0
	VMAXPS    8(SI)(R10*4), Y0, Y0
	VMAXPS    (SI)(R10*8), Y0, Y0
	VMAXPS    4(SI)(R10*8), Y0, Y0
	VMAXPS    8(SI)(R10*8), Y0, Y0
	VMOVUPS   4(SI)(R10*4), Y1
	VCMPPS    $2, Y1, Y0, Y0 // the neighbours <= the value
	VCMPPS    $1, Y1, Y7, Y2 // least < the value
	VANDPS    Y2, Y0, Y0
	VMOVMSKPS Y0, AX
	MOVB      AX, (DI)
	ADDQ      $32, SI
	INCQ      DI
	DECQ      CX
	JNZ       loop
	VZEROUPPER
	RET
