package setjoin

import "context"

// PPJoin follows Xiao, Wang, Lin and Yu, "Efficient similarity joins for near
// duplicate detection" (WWW 2008): prefix, length and positional filters over
// an index that grows as the sets are probed, smallest first. It has the usual
// refinements: flat lists, tabled bounds, and verification that starts after
// the last shared token of the prefixes and stops once it must fail.

// A ppEntry says that a set has a token in its indexed prefix.
type ppEntry struct{ set, size, position int32 }

// A ppList is the live part of one token's entries.
type ppList struct{ start, end uint32 }

// A ppCandidate is what the probe under way knows of an indexed set.
type ppCandidate struct {
	shared         int32 // 0 if not met yet, and -1 if ruled out
	probeAt, setAt int32 // just past the last shared token
}

type ppJoin struct {
	*Collection
	lists      [2][]ppList // for each side
	entries    []ppEntry
	candidates []ppCandidate
	met        []int32

	// Bounds for the size of the probe.
	size, smallest, probePrefix, indexPrefix int32
	need                                     []int32 // by the other set's size
}

// PPJoin calls emit with each batch of pairs until that returns false. The
// batch is valid during the call only. It runs on one goroutine.
func (c *Collection) PPJoin(ctx context.Context, emit func([]Pair) bool) error {
	if len(c.sets) == 0 {
		return ctx.Err()
	}
	j := newPPJoin(c)
	var pairs []Pair
	for i, x := range c.sets {
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		j.setSize(x.size)
		j.probe(x)
		if pairs = j.verify(x, pairs[:0]); len(pairs) > 0 && !emit(pairs) {
			return nil
		}
		lists := j.lists[c.side(x)]
		for p, t := range c.of(x)[:j.indexPrefix] {
			j.entries[lists[t].end] = ppEntry{int32(i), x.size, int32(p)}
			lists[t].end++
		}
	}
	return nil
}

func newPPJoin(c *Collection) *ppJoin {
	j := &ppJoin{Collection: c, candidates: make([]ppCandidate, len(c.sets)), need: make([]int32, c.sets[len(c.sets)-1].size+1)}
	for side := range 1 + one(c.between) {
		j.lists[side] = make([]ppList, len(c.counts))
	}
	for _, s := range c.sets {
		lists := j.lists[c.side(s)]
		for _, t := range c.of(s)[:c.rule.indexPrefix(int(s.size))] {
			lists[t].end++
		}
	}
	var total uint32
	for _, lists := range j.lists {
		for t, l := range lists {
			lists[t] = ppList{total, total}
			total += l.end
		}
	}
	j.entries = make([]ppEntry, total)
	return j
}

func (j *ppJoin) setSize(size int32) {
	if size == j.size {
		return
	}
	x := int(size)
	j.size, j.smallest = size, int32(j.rule.Smallest(x))
	j.probePrefix, j.indexPrefix = int32(j.rule.probePrefix(x, int(j.sets[0].size))), int32(j.rule.indexPrefix(x))
	for y := int(j.smallest); y <= x; y++ {
		j.need[y] = int32(j.rule.Need(x, y))
	}
}

// probe collects the indexed sets that share a token of x's prefix.
func (j *ppJoin) probe(x set) {
	lists := j.lists[j.side(x)^one(j.between)]
	met, need, candidates := j.met[:0], j.need, j.candidates
	for p, t := range j.of(x)[:j.probePrefix] {
		l := &lists[t]
		for l.start < l.end && j.entries[l.start].size < j.smallest {
			l.start++ // too small for every later probe as well
		}
		left := x.size - int32(p)
		for _, e := range j.entries[l.start:l.end] {
			cand := &candidates[e.set]
			if cand.shared < 0 {
				continue
			}
			if cand.shared+min(left, e.size-e.position) < need[e.size] {
				if cand.shared > 0 {
					cand.shared = -1
				}
				continue
			}
			if cand.shared == 0 {
				met = append(met, e.set)
			}
			*cand = ppCandidate{cand.shared + 1, int32(p) + 1, e.position + 1}
		}
	}
	j.met = met
}

func (j *ppJoin) verify(x set, pairs []Pair) []Pair {
	tokens := j.of(x)
	for _, i := range j.met {
		cand := j.candidates[i]
		j.candidates[i].shared = 0
		if cand.shared < 0 {
			continue
		}
		y := j.sets[i]
		need := j.need[y.size]
		overlap := cand.shared + int32(Shared(tokens[cand.probeAt:], j.of(y)[cand.setAt:], int(need-cand.shared)))
		if overlap >= need {
			pairs = append(pairs, j.pair(x.id, y.id, overlap))
		}
	}
	return pairs
}
