package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/bits"
	"os"
	"slices"

	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/internal/parallel"
	"github.com/slideseer/slideseer/internal/textio"
)

// pieceBytes is about how much of a file one goroutine parses at a time.
const pieceBytes = 1 << 18

// readSets returns a set for each line of a file. An empty line is an empty set.
func readSets(ctx context.Context, path string, workers int) ([][]uint32, error) {
	var data []byte
	var err error
	if path == "-" {
		data, err = io.ReadAll(os.Stdin)
	} else {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	// Digits are the same in every encoding that starts without a byte order mark.
	if len(data) > 0 && data[0] >= 0x80 {
		if data, err = io.ReadAll(textio.NewReader(bytes.NewReader(data), nil)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	sets, err := parseSets(ctx, data, workers)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sets, nil
}

func parseSets(ctx context.Context, data []byte, workers int) ([][]uint32, error) {
	var pieces [][]byte
	for len(data) > 0 {
		end := min(pieceBytes, len(data))
		if i := bytes.IndexByte(data[end:], '\n'); i >= 0 {
			end += i + 1
		} else {
			end = len(data)
		}
		pieces, data = append(pieces, data[:end]), data[end:]
	}
	parsed := make([][][]uint32, len(pieces))
	scratch := make([]parser, parallel.Workers(workers))
	err := parallel.For(ctx, len(pieces), workers, func(w, i int) (err error) {
		parsed[i], err = scratch[w].parse(pieces[i])
		return err
	})
	if err != nil && ctx.Err() == nil {
		line := 1
		for i, p := range pieces {
			sets, err := scratch[0].parse(p)
			if line += len(sets); err != nil {
				return nil, fmt.Errorf("line %d: %w", line, err)
			}
			parsed[i] = nil
		}
	}
	return slices.Concat(parsed...), err
}

type parser struct {
	tokens []uint32
	ends   []int
}

// parse returns the sets of the lines before any error.
func (p *parser) parse(data []byte) ([][]uint32, error) {
	err := p.scan(data)
	tokens, sets := slices.Clone(p.tokens), make([][]uint32, len(p.ends))
	start := 0
	for i, end := range p.ends {
		sets[i], start = tokens[start:end], end
	}
	return sets, err
}

func (p *parser) scan(data []byte) error {
	tokens, ends := p.tokens[:0], p.ends[:0]
	defer func() { p.tokens, p.ends = tokens, ends }()
	for at := 0; at < len(data); {
		if at+8 <= len(data) {
			if n, digits, next := shortNumber(binary.LittleEndian.Uint64(data[at:])); digits > 0 && next == ' ' {
				tokens, at = append(tokens, n), at+digits+1
				continue
			}
		}
		switch c := data[at]; {
		case c == '\n', c == '\r' && (at+1 == len(data) || data[at+1] != '\n'):
			ends, at = append(ends, len(tokens)), at+1
		case isSeparator(c):
			at++
		default:
			start, n := at, uint64(0)
			for ; at < len(data) && data[at]-'0' <= 9 && n <= math.MaxUint32; at++ {
				n = 10*n + uint64(data[at]-'0')
			}
			if n > math.MaxUint32 || at < len(data) && !isSeparator(data[at]) {
				for at < len(data) && !isSeparator(data[at]) {
					at++
				}
				return fmt.Errorf("%q is not a whole number from 0 to %d", cli.Clip(string(data[start:at]), 30), uint32(math.MaxUint32))
			}
			tokens = append(tokens, uint32(n))
		}
	}
	if last := data[len(data)-1]; last != '\n' && last != '\r' {
		ends = append(ends, len(tokens))
	}
	return nil
}

func isSeparator(c byte) bool {
	return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == ',' || c == ';'
}

// shortNumber reads up to seven digits from the low bytes of a word, all at
// once, since a loop over them would end at a branch that cannot be guessed. It
// also returns the byte after them, or 0 if all eight are digits.
func shortNumber(word uint64) (n uint32, digits int, next byte) {
	const eachByte = 0x0101010101010101
	values := word ^ '0'*eachByte
	width := bits.TrailingZeros64((values+0x76*eachByte|values)&(0x80*eachByte)) &^ 7
	values <<= (64 - width) & 63
	values = values * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	values = values * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return uint32(values * (10000<<32 + 1) >> 32), width / 8, byte(word >> width)
}
