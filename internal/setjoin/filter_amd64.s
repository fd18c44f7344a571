//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA ramp<>+0(SB)/8, $0x0000000100000000
DATA ramp<>+8(SB)/8, $0x0000000300000002
DATA ramp<>+16(SB)/8, $0x0000000500000004
DATA ramp<>+24(SB)/8, $0x0000000700000006
GLOBL ramp<>(SB), RODATA|NOPTR, $32

// func filterAVX512(words *uint64, stride int, credits *int64, from, to int, probe *uint64, width int, demand int64, passed *int32) int
//
// It needs from < to, and reads and writes up to seven rows past the end.
TEXT ·filterAVX512(SB), NOSPLIT, $0-80
	MOVQ         words+0(FP), SI
	MOVQ         stride+8(FP), R8
	SHLQ         $3, R8
	MOVQ         credits+16(FP), DX
	MOVQ         from+24(FP), AX
	MOVQ         to+32(FP), BX
	MOVQ         probe+40(FP), R9
	MOVQ         width+48(FP), R10
	MOVQ         demand+56(FP), CX
	VPBROADCASTQ CX, Z1
	MOVQ         passed+64(FP), DI
	XORL         R11, R11                  // rows passed
	VPBROADCASTQ (R9), Z2
	VMOVDQU      ramp<>(SB), Y3
	VPBROADCASTD BX, Y6

rows:
	LEAQ     (SI)(AX*8), R12
	VPANDQ   (R12), Z2, Z0
	VPOPCNTQ Z0, Z0
	MOVL     $1, CX
	CMPQ     CX, R10
	JGE      compare

word:
	ADDQ        R8, R12
	VMOVDQU64   (R12), Z4
	VPANDQ.BCST (R9)(CX*8), Z4, Z4
	VPOPCNTQ    Z4, Z4
	VPADDQ      Z4, Z0, Z0
	INCQ        CX
	CMPQ        CX, R10
	JLT         word

compare:
	VPSLLQ   $const_unitBits, Z0, Z0
	VPADDQ   (DX)(AX*8), Z0, Z0
	VPCMPQ   $5, Z1, Z0, K1                // not less than the demand
	KORTESTW K1, K1
	JNZ      keep

next:
	ADDQ $8, AX
	CMPQ AX, BX
	JLT  rows
	MOVQ R11, ret+72(FP)
	VZEROUPPER
	RET

keep:
	VPBROADCASTD  AX, Y5
	VPADDD        Y3, Y5, Y5
	VPCMPUD       $1, Y6, Y5, K1, K1       // and before the end
	VPCOMPRESSD.Z Y5, K1, Y5
	VMOVDQU       Y5, (DI)(R11*4)
	KMOVW         K1, CX
	POPCNTL       CX, CX
	ADDQ          CX, R11
	JMP           next
