package imprint

import "slices"

// An Index finds the imprints that are worth comparing with another. The zero
// value is empty. Searches may run at the same time as each other.
//
// It is a hash table whose buckets are short arrays of postings, so a look-up
// reads one run of memory.
type Index struct {
	// A key's bucket is given by its top bits.
	bits     uint
	buckets  [][]posting
	postings int
}

type posting struct {
	key  key
	pose pose
	id   int32
}

// bucketLoad is the mean length of the buckets at which they are split.
const bucketLoad = 32

func (x *Index) bucket(k key) *[]posting { return &x.buckets[uint64(k)>>(32-x.bits)] }

// Add holds the keys of m under an id.
func (x *Index) Add(id int, m *Imprint) {
	if x.postings >= bucketLoad*len(x.buckets) {
		x.grow()
	}
	for k, p := range m.allKeys() {
		b := x.bucket(k)
		*b = append(*b, posting{k, p, int32(id)})
		x.postings++
	}
}

func (x *Index) grow() {
	old := x.buckets
	x.bits = max(x.bits+1, 6)
	x.buckets = make([][]posting, 1<<x.bits)
	for i, bucket := range old {
		for _, p := range bucket {
			b := x.bucket(p.key)
			if *b == nil {
				*b = make([]posting, 0, bucketLoad)
			}
			*b = append(*b, p)
		}
		old[i] = nil
	}
}

// Remove drops what Add was given.
func (x *Index) Remove(id int, m *Imprint) {
	if x.postings == 0 {
		return
	}
	for k, p := range m.allKeys() {
		b := x.bucket(k)
		if i := slices.Index(*b, posting{k, p, int32(id)}); i >= 0 {
			*b = slices.Delete(*b, i, i+1)
			x.postings--
		}
	}
}

// Candidates returns, in rising order, the ids below a bound that share with m a
// hash of the whole picture, or phrases that lie alike in both. Whether it
// proposes a picture depends on the two alone, and not on which is asked about.
func (w *Worker) Candidates(x *Index, m *Imprint, below int) (ids []int) {
	if x.postings == 0 {
		return nil
	}
	// The votes for one id are chained, from the last back to the first.
	w.votes, w.voted = w.votes[:0], w.voted[:0]
	for k, here := range m.allKeys() {
		for _, p := range *x.bucket(k) {
			if p.key != k || int(p.id) >= below {
				continue
			}
			if k.whole() {
				ids = append(ids, int(p.id))
				continue
			}
			if missing := int(p.id) + 1 - len(w.lastVote); missing > 0 {
				w.lastVote = append(w.lastVote, make([]int32, missing)...)
			}
			if w.lastVote[p.id] == 0 {
				w.voted = append(w.voted, p.id)
			}
			w.votes = append(w.votes, chainedVote{vote{here, p.pose}, w.lastVote[p.id]})
			w.lastVote[p.id] = int32(len(w.votes))
		}
	}
	for _, id := range w.voted {
		w.ballot = w.ballot[:0]
		for i := w.lastVote[id]; i > 0; i = w.votes[i-1].before {
			w.ballot = append(w.ballot, w.votes[i-1].vote)
		}
		w.lastVote[id] = 0
		if carried(w.ballot) {
			ids = append(ids, int(id))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// A chainedVote has the place, from 1, of the vote before it for the same id.
type chainedVote struct {
	vote
	before int32
}
