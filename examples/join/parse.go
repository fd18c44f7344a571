package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/slideseer/slideseer/examples/internal/cli"
)

// With strconv, reading a file takes longer than joining it. So the parser finds
// what is not a digit in 64 bytes at a time, and converts up to eight digits at
// once, which leaves it no branch that is hard to guess.
const (
	blockBytes = 64
	eachByte   = 0x0101010101010101
	separators = " \t,;\r\n"
)

// A parser turns lines into sets, reusing its memory.
type parser struct {
	text   []byte
	tokens []uint32
	ends   []int // of each line's tokens
}

// parse returns the sets of the text's lines, up to the first that is wrong.
func (p *parser) parse() ([][]uint32, error) {
	if len(p.text) == 0 {
		return nil, nil
	}
	if last := p.text[len(p.text)-1]; last != '\n' {
		p.text = append(p.text, '\n')
	}
	n, err := p.scan()
	tokens, sets := slices.Clone(p.tokens[:n]), make([][]uint32, len(p.ends))
	start := 0
	for i, end := range p.ends {
		sets[i], start = tokens[start:end], end
	}
	return sets, err
}

// scan fills in tokens and ends, and returns the number of tokens.
func (p *parser) scan() (n int, err error) {
	size := len(p.text)
	p.text = append(p.text, bytes.Repeat([]byte{'0'}, blockBytes)...)
	p.tokens, p.ends = slices.Grow(p.tokens[:0], size/2)[:size/2], p.ends[:0]
	text, tokens, start := p.text, p.tokens, 0
	for block := 0; block < size; block += blockBytes {
		for mask := nonDigits((*[blockBytes]byte)(text[block:])); mask != 0; mask &= mask - 1 {
			end := block + bits.TrailingZeros64(mask)
			if digits := uint(end - start); digits-1 < 8 {
				tokens[n] = shortNumber(binary.LittleEndian.Uint64(text[start:]), digits)
				n++
			} else if digits > 0 {
				long, err := strconv.ParseUint(string(text[start:end]), 10, 32)
				if err != nil {
					return n, notANumber(text[start:])
				}
				tokens[n] = uint32(long)
				n++
			}
			if c := text[end]; c != ' ' {
				if c == '\n' || c == '\r' && text[end+1] != '\n' {
					p.ends = append(p.ends, n)
				} else if bytes.IndexByte([]byte(separators), c) < 0 {
					return n, notANumber(text[start:])
				}
			}
			start = end + 1
		}
	}
	return n, nil
}

// nonDigits returns a bit for each byte of a block that is not a digit.
func nonDigits(block *[blockBytes]byte) (mask uint64) {
	for i := 0; i < blockBytes; i += 8 {
		values := binary.LittleEndian.Uint64(block[i:]) ^ '0'*eachByte
		high := (values&(0x7f*eachByte) + 0x76*eachByte | values) & (0x80 * eachByte)
		mask = mask>>8 | high*0x0002040810204081&(0xff<<56)
	}
	return mask
}

// shortNumber converts the digits in the low bytes of a word: pairs, then fours,
// then all eight.
func shortNumber(word uint64, digits uint) uint32 {
	word = word << ((64 - 8*digits) & 63) & (0x0f * eachByte)
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return uint32(word * (10000<<32 + 1) >> 32)
}

func notANumber(text []byte) error {
	word := text[:bytes.IndexAny(text, separators)]
	return fmt.Errorf("%q is not a whole number from 0 to %d", cli.Clip(string(word), 30), uint32(math.MaxUint32))
}
