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
const bucketLoad = 16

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

// Candidates returns, in rising order, the ids that are worth comparing with m.
func (x *Index) Candidates(w *Worker, m *Imprint) []int {
	if x.postings == 0 {
		return nil
	}
	for k, here := range m.allKeys() {
		for _, p := range *x.bucket(k) {
			if p.key == k {
				w.poll.cast(here, p)
			}
		}
	}
	return w.poll.close()
}
