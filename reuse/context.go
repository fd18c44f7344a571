package reuse

import (
	"context"
	"slices"
	"sort"
)

// This file decides whether a weak match holds, for groups and for an index.

// maxContext is the most elements that a slide can have and be evidence. More
// than that share something with another by chance.
const maxContext = 64

// onSlide returns the run of a file's n items that are on a slide, or an empty
// one if the slide is no evidence.
func (f *Features) onSlide(slide, n int, item func(int) *Item) (from, to int) {
	from = sort.Search(n, func(i int) bool { return item(i).Slide >= slide })
	to = sort.Search(n, func(i int) bool { return item(i).Slide > slide })
	if f.paper || to-from > maxContext {
		return 0, 0
	}
	return from, to
}

// corroborates reports whether two slides bear out a weak match between a, on
// the first, and b: they have a firm match, and neither a nor b has one there.
func corroborates[A, B comparable](first []A, second []B, a A, b B, firm func(A, B) bool) bool {
	found := false
	for _, x := range first {
		for _, y := range second {
			if !firm(x, y) {
				continue
			}
			if x == a || y == b {
				return false
			}
			found = true
		}
	}
	return found
}

// maxUsesTried bounds the uses of each end of a weak link whose slides are
// looked at, and so keeps grouping linear.
const maxUsesTried = 32

// corroborated reports whether a weak link holds for any of its uses. The
// graph's edges must be the firm links.
func (g *graph) corroborated(l Link) bool {
	firm := func(x, y int32) bool {
		_, linked := slices.BinarySearchFunc(g.edges[x], y, func(e edge, to int32) int { return int(e.to - to) })
		return linked || x == y
	}
	usesA, usesB := g.uses[l.A], g.uses[l.B]
	for _, a := range usesA[:min(len(usesA), maxUsesTried)] {
		beside := g.beside(a)
		for _, b := range usesB[:min(len(usesB), maxUsesTried)] {
			if a.file != b.file && corroborates(beside, g.beside(b), int32(l.A), int32(l.B), firm) {
				return true
			}
		}
	}
	return false
}

// beside returns the nodes of the content on a use's slide.
func (g *graph) beside(r ref) (nodes []int32) {
	items := r.file.items(g.kind)
	from, to := r.file.onSlide(r.Slide, len(items), func(i int) *Item { return &items[i] })
	for i := from; i < to; i++ {
		if !items[i].Template {
			nodes = append(nodes, g.nodes[string(items[i].Features)])
		}
	}
	return nodes
}

// corroborator returns the test of whether a use bears out a weak match with
// what is asked. The index must stay locked while that is used.
func (x *Index) corroborator(ctx context.Context, q question) (func(*entry) bool, error) {
	type match struct {
		item *Item
		form int32
	}
	var beside []*Item
	firm := make(map[match]bool)
	items := q.file.items(x.kinds[q.pool])
	from, to := q.file.onSlide(q.Slide, len(items), func(i int) *Item { return &items[i] })
	for i := from; i < to && to-from > 1; i++ {
		if items[i].Template {
			continue
		}
		hits, err := x.pools[q.pool].match(ctx, items[i].Features)
		if err != nil {
			return nil, err
		}
		beside = append(beside, &items[i])
		for _, h := range hits {
			firm[match{&items[i], int32(h.ID)}] = !h.Weak
		}
	}
	return func(use *entry) bool {
		entries := x.files[use.file.ID].entries[q.pool]
		from, to := use.file.onSlide(use.Slide, len(entries), func(i int) *Item { return entries[i].Item })
		var forms []int32
		for _, e := range entries[from:to] {
			if !e.Template {
				forms = append(forms, e.form)
			}
		}
		return corroborates(beside, forms, q.Item, use.form, func(item *Item, form int32) bool { return firm[match{item, form}] })
	}, nil
}
