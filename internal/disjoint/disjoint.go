// Package disjoint keeps disjoint sets of the numbers from 0.
package disjoint

// A Forest holds each number's parent. To join two sets, make the root of one
// the parent of the other's root.
type Forest[N int | int32] []N

// New returns n sets of one number each.
func New[N int | int32](n int) Forest[N] {
	f := make(Forest[N], n)
	for i := range f {
		f[i] = N(i)
	}
	return f
}

// Root returns the number that stands for the set of i, and halves the path to it.
func (f Forest[N]) Root(i N) N {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}
