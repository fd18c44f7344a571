package setjoin

import (
	"math/bits"
)

// A scanner is one goroutine's part of a [Sieve]. It holds the postings of one
// token that larger sets can match, as columns.
type scanner struct {
	*Sieve
	listing bool // whether to collect pairs, or count them
	pairs   []Pair
	count   int64

	token     uint32
	next      uint32 // the first of the token's postings that is not taken in
	firstWord int    // of a signature's words, the one with the token's bit
	mask      uint64 // that bit and those above it
	sides     [2]columns
	probe     []uint64
	passed    []int32

	_ [64]byte // keeps two scanners off one cache line
}

// columns hold sets in order of size.
type columns struct {
	rows []row
	// words holds a column for each word of the signatures from the scanner's
	// firstWord, stride apart.
	words  []uint64
	stride int
	// credits are, in fixed point, the tokens of each suffix that share a bit
	// with another, less the set's part of what a pair needs.
	credits []int64
	first   int // the rows before it are too small for any further probe
}

// A row is a set, and the place of the scanner's token in it.
type row struct {
	set
	position, weight, index int32
	// rarer is the words of the signature before the last, or'ed together.
	rarer uint64
}

func (s *Sieve) newScanners() []*scanner {
	scanners := make([]*scanner, max(1, min(s.workers, len(s.tasks))))
	for i := range scanners {
		scanners[i] = &scanner{Sieve: s, token: ^uint32(0), probe: make([]uint64, s.words)}
	}
	return scanners
}

func (sc *scanner) run(t task) {
	for token := t.token; int(token) < len(sc.counts) && sc.starts[token] < t.to; token++ {
		start, end := sc.starts[token], sc.starts[token+1]
		if end-start < 2 || end <= t.from {
			continue
		}
		if token != sc.token {
			sc.open(token)
		}
		// A goroutine gets its tasks in rising order, so it takes in a long list
		// once, however many tasks that is divided into.
		for end = min(end, t.to); sc.next < end; sc.next++ {
			sc.visit(sc.postings[sc.next], sc.next >= t.from)
		}
	}
}

// open empties the columns for another token's list.
func (sc *scanner) open(token uint32) {
	bit := sc.bitOf[token]
	sc.token, sc.next = token, sc.starts[token]
	sc.firstWord, sc.mask = int(bit/64), ^uint64(0)<<(bit%64)
	sc.probe = sc.probe[:sc.words-sc.firstWord]
	n := int(sc.starts[token+1] - sc.starts[token])
	sc.passed = resize(sc.passed, n+lanes)
	for i := range 1 + one(sc.between) {
		c := &sc.sides[i]
		c.rows, c.first, c.stride = resize(c.rows, n)[:0], 0, n+lanes
		c.words, c.credits = resize(c.words, c.stride*len(sc.probe)), resize(c.credits, c.stride)
	}
}

// visit adds a set to the columns, after comparing it with them if it is to probe.
func (sc *scanner) visit(p posting, probes bool) {
	x := row{set: sc.distinct[p.set], position: p.position, index: p.set}
	bounds, side := &sc.bounds[x.size], sc.side(x.set)
	signature := sc.signatures[int(p.set)*sc.words:][:sc.words]
	probe := sc.probe
	for w := range probe {
		probe[w] = signature[sc.firstWord+w]
	}
	probe[0] &= sc.mask
	if sc.firstWord == sc.words-1 {
		for _, word := range signature[:sc.firstWord] {
			x.rarer |= word
		}
	}
	x.weight = sc.weights[p.set]

	if c := &sc.sides[side^one(sc.between)]; probes {
		for c.first < len(c.rows) && c.rows[c.first].size < bounds.smallest {
			c.first++
		}
		if end := sc.reach(c, &x); c.first < end {
			if n := filter(c, c.first, end, probe, bounds.asLarger, sc.passed); n > 0 {
				sc.verify(&x, c, sc.passed[:n])
			}
		}
	}

	if p.position < bounds.indexPrefix {
		c := &sc.sides[side]
		at, hidden := len(c.rows), int(x.size-p.position)
		for w, word := range probe {
			c.words[w*c.stride+at] = word
			hidden -= bits.OnesCount64(word)
		}
		c.credits[at] = int64(hidden)*unit - bounds.asSmaller
		c.rows = append(c.rows, x)
	}
}

// shortRun is the number of rows that are quicker to filter than to search.
const shortRun = 128

// reach returns an end to the rows that are small enough to match x on what is
// left of it.
func (sc *scanner) reach(c *columns, x *row) int {
	from, to := c.first, len(c.rows)
	for to-from > shortRun {
		if middle := (from + to) / 2; sc.rule.Meets(int(x.size-x.position), int(x.size), int(c.rows[middle].size)) {
			from = middle
		} else {
			to = middle
		}
	}
	return to
}

// verify reports those of the passed rows that match x and share no rarer token
// with it than the scanner's.
func (sc *scanner) verify(x *row, c *columns, passed []int32) {
	if sc.firstWord == sc.words-1 {
		sc.verifyCommon(x, c, passed)
		return
	}
	tokens := sc.of(x.set)
	for _, i := range passed {
		y := &c.rows[i]
		other := sc.of(y.set)
		if intersect(tokens[:x.position], other[:y.position]) {
			continue
		}
		need := sc.rule.Need(int(x.size), int(y.size))
		if overlap := 1 + Shared(tokens[x.position+1:], other[y.position+1:], need-1); overlap >= need {
			sc.report(x, y, overlap)
		}
	}
}

// verifyCommon is verify where every token from the scanner's on has its own bit.
func (sc *scanner) verifyCommon(x *row, c *columns, passed []int32) {
	var size, need int32
	suffix := sc.probe[0]
	before := sc.signatures[int(x.index+1)*sc.words-1] &^ sc.mask
	for _, i := range passed {
		y := &c.rows[i]
		if y.size != size {
			size, need = y.size, int32(sc.rule.Need(int(x.size), int(y.size)))
		}
		overlap := bits.OnesCount64(suffix & c.words[i])
		if int32(overlap) < need || before != 0 && before&sc.signatures[int(y.index+1)*sc.words-1] != 0 {
			continue
		}
		if x.rarer&y.rarer == 0 || !intersect(sc.of(x.set)[:x.position], sc.of(y.set)[:y.position]) {
			sc.report(x, y, overlap)
		}
	}
}

func (sc *scanner) report(x, y *row, overlap int) {
	if sc.listing {
		sc.pairs = append(sc.pairs, Pair{x.id, y.id, int32(overlap)})
	} else {
		sc.count += int64(x.weight) * int64(y.weight)
	}
}

// intersect reports whether two sorted sets share a token.
func intersect(a, b []uint32) bool {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		x, y := a[i], b[j]
		if x == y {
			return true
		}
		i += one(x < y)
		j += one(y < x)
	}
	return false
}
