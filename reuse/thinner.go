package reuse

// maxLinks is how many links a node needs for its group to be plain.
const maxLinks = 128

// A thinner collects links in memory that is linear in the nodes, even where
// thousands of variants of one sentence all match each other. It drops a link
// if both ends have plenty, and are connected already.
type thinner struct {
	links   []Link
	degrees []int32
	parents []int32 // a disjoint-set forest of the connected nodes
}

func newThinner(nodes int) *thinner {
	t := &thinner{degrees: make([]int32, nodes), parents: make([]int32, nodes)}
	for n := range t.parents {
		t.parents[n] = int32(n)
	}
	return t
}

func (t *thinner) add(l Link) {
	a, b := t.root(int32(l.A)), t.root(int32(l.B))
	if a == b && min(t.degrees[l.A], t.degrees[l.B]) >= maxLinks {
		return
	}
	t.parents[max(a, b)] = min(a, b)
	t.degrees[l.A]++
	t.degrees[l.B]++
	t.links = append(t.links, l)
}

func (t *thinner) root(n int32) int32 {
	for t.parents[n] != n {
		t.parents[n] = t.parents[t.parents[n]]
		n = t.parents[n]
	}
	return n
}
