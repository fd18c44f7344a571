package imprint

import (
	"context"
	"math/bits"
)

// A Join proposes the same candidates as an [Index], for a whole collection at
// once. It sorts the keys where an Index looks each up, so it reads memory in
// order and never visits a key that only one picture has.
type Join struct {
	// postings are in the order of their keys, then of their ids.
	postings []posting
	// repeats lists, by id, its postings that follow another of the same key.
	repeats [][]int
}

// The top bits of a key divide the postings into parts of at most about
// partSize, which fit in the cache. Each is sorted by the two digits that remain.
const (
	partSize                    = 1 << 15
	leastPartBits, mostPartBits = 8, 12
	mostDigitBits               = (32 - leastPartBits) / 2
)

// NewJoin returns the Join of the imprints, whose ids are their indexes.
func NewJoin(ctx context.Context, imprints []*Imprint) (*Join, error) {
	keys := 0
	for _, m := range imprints {
		keys += len(m.keys) / keySize
	}
	partBits := min(max(bits.Len(uint(keys/partSize)), leastPartBits), mostPartBits)
	partShift := uint(32 - partBits)
	ends := make([]int, 1<<partBits)
	for _, m := range imprints {
		for k := range m.allKeys() {
			ends[k>>partShift]++
		}
	}
	j := &Join{make([]posting, accumulate(ends)), make([][]int, len(imprints))}
	for id, m := range imprints {
		for k, p := range m.allKeys() {
			j.postings[ends[k>>partShift]] = posting{k, p, int32(id)}
			ends[k>>partShift]++
		}
	}
	var spare []posting
	start := 0
	for _, end := range ends {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		spare = append(spare[:0], j.postings[start:end]...)
		sortByDigit(spare, j.postings[start:end], 0, partShift/2)
		sortByDigit(j.postings[start:end], spare, partShift/2, partShift-partShift/2)
		for i := start + 1; i < end; i++ {
			if p := j.postings[i]; p.key == j.postings[i-1].key {
				j.repeats[p.id] = append(j.repeats[p.id], i)
			}
		}
		start = end
	}
	return j, nil
}

// accumulate turns counts into the places where their runs start, and returns their sum.
func accumulate(counts []int) (sum int) {
	for i, n := range counts {
		counts[i], sum = sum, sum+n
	}
	return sum
}

// sortByDigit is one stable pass of a radix sort.
func sortByDigit(dst, src []posting, shift, width uint) {
	mask := key(1)<<width - 1
	var next [1 << mostDigitBits]int
	for _, p := range src {
		next[p.key>>shift&mask]++
	}
	accumulate(next[:mask+1])
	for _, p := range src {
		digit := p.key >> shift & mask
		dst[next[digit]] = p
		next[digit]++
	}
}

// Candidates returns, in rising order, the lower ids that are worth comparing with one.
func (j *Join) Candidates(w *Worker, id int) []int {
	// The postings are far apart. Touching them in a loop without branches has
	// memory fetch many at once, where the next loop would wait for each.
	var touched key
	for _, at := range j.repeats[id] {
		touched += j.postings[at].key + j.postings[max(at-2, 0)].key
	}
	w.poll.touched = touched
	for _, at := range j.repeats[id] {
		own := j.postings[at]
		for i := at - 1; i >= 0 && j.postings[i].key == own.key; i-- {
			if j.postings[i].id != own.id {
				w.poll.cast(own.pose, j.postings[i])
			}
		}
	}
	return w.poll.close()
}
