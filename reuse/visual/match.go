package visual

import (
	"context"

	"github.com/slideseer/slideseer/internal/parallel"
	"github.com/slideseer/slideseer/reuse"
	"github.com/slideseer/slideseer/reuse/visual/internal/imprint"
)

// A matcher is the [reuse.Matcher] of [Pictures].
type matcher struct {
	index imprint.Index
	held  []*imprint.Imprint // by id
}

func (m *matcher) Add(id int, features []byte) error {
	parsed, err := imprint.Parse(features)
	if err != nil {
		return err
	}
	m.held = append(m.held, make([]*imprint.Imprint, max(id+1-len(m.held), 0))...)
	m.held[id] = parsed
	m.index.Add(id, parsed)
	return nil
}

func (m *matcher) Remove(id int, _ []byte) {
	if id < len(m.held) && m.held[id] != nil {
		m.index.Remove(id, m.held[id])
		m.held[id] = nil
	}
}

func (m *matcher) Match(ctx context.Context, query []byte) ([]reuse.Hit, error) {
	parsed, err := imprint.Parse(query)
	if err != nil {
		return nil, err
	}
	w := borrowWorker()
	defer idleWorkers.Put(w)
	return verify(ctx, w, parsed, m.held, m.index.Candidates(w, parsed))
}

// join returns the matches of each picture among those before it.
func join(ctx context.Context, features [][]byte, workers int) (hits [][]reuse.Hit, err error) {
	imprints := make([]*imprint.Imprint, len(features))
	for i, f := range features {
		if imprints[i], err = imprint.Parse(f); err != nil {
			return nil, err
		}
	}
	j, err := imprint.NewJoin(ctx, imprints)
	if err != nil {
		return nil, err
	}
	hits = make([][]reuse.Hit, len(features))
	return hits, parallel.For(ctx, len(features), workers, func(_, i int) (err error) {
		w := borrowWorker()
		defer idleWorkers.Put(w)
		hits[i], err = verify(ctx, w, imprints[i], imprints, j.Candidates(w, i))
		return err
	})
}

// verify returns the candidates, which are indexes of held, that match the query.
func verify(ctx context.Context, w *imprint.Worker, query *imprint.Imprint, held []*imprint.Imprint, candidates []int) ([]reuse.Hit, error) {
	var hits []reuse.Hit
	for _, id := range candidates {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		match, ok, err := w.Compare(query, held[id])
		if err != nil {
			return nil, err
		}
		if ok {
			hits = append(hits, reuse.Hit{ID: id, Likeness: reuse.Likeness{Score: match.Score, PartA: match.A, PartB: match.B, Mirrored: match.Mirrored}})
		}
	}
	return hits, ctx.Err()
}
