package library

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/search"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
	"github.com/slideseer/slideseer/reuse"
)

const (
	indexBatch  = 100 // works
	followEvery = time.Second
)

// Indexes are what is derived from all of a library's works together. They follow
// the database's revisions, so a crash between saving a work and indexing it
// loses nothing. They are safe for concurrent use.
type Indexes struct {

	// Reuse is in memory, and is loaded from the works' stored features. The ID
	// of a file in it is a [FileID].
	Reuse *reuse.Index

	search          *search.Index
	library         *Library
	log             *slog.Logger
	words, elements follower
}

// A follower applies the database's changes to one index.
type follower struct {
	apply func(context.Context, []database.Work) error

	busy     sync.Mutex
	revision atomic.Int64
}

// OpenIndexes opens the library's indexes as they were left, or empty ones if
// fresh is set. A work that cannot be indexed is logged, and holds up no other.
func (l *Library) OpenIndexes(ctx context.Context, fresh bool, log *slog.Logger) (*Indexes, error) {
	x := &Indexes{library: l, log: log}
	x.words.apply, x.elements.apply = x.applyWords, x.applyElements
	latest, err := l.DB.Revision(ctx)
	if err != nil {
		return nil, err
	}
	if x.Reuse, err = reuse.NewIndex(&reuse.Options{Kinds: steps.ReuseKinds()}); err != nil {
		return nil, err
	}
	if x.search, err = search.Open(filepath.Join(l.dir, "search"), fresh); err != nil {
		return nil, err
	}
	reached, err := x.search.Revision()
	if err != nil {
		return nil, errors.Join(err, x.Close())
	}
	if reached > latest { // the database was restored from a backup
		if err := x.Close(); err != nil {
			return nil, err
		}
		return l.OpenIndexes(ctx, true, log)
	}
	x.words.revision.Store(reached)
	return x, nil
}

// Close closes the indexes.
func (x *Indexes) Close() error { return x.search.Close() }

// UpdateSearch returns once the search index has every change made before the call.
func (x *Indexes) UpdateSearch(ctx context.Context) error {
	return x.catchUp(ctx, &x.words, "indexing")
}

// Update is [Indexes.UpdateSearch] for both indexes.
func (x *Indexes) Update(ctx context.Context) error {
	if err := x.UpdateSearch(ctx); err != nil {
		return err
	}
	return x.catchUp(ctx, &x.elements, "loading reuse features")
}

// Nudge is for a server that has just changed a work, and wants its editor to
// find the change at once. It leaves to [Indexes.Follow] an index that is far
// behind, and the reporting of any failure.
func (x *Indexes) Nudge(ctx context.Context) {
	const near = 10 // changes
	if latest, err := x.library.DB.Revision(ctx); err == nil && latest-min(x.words.revision.Load(), x.elements.revision.Load()) <= near {
		_ = x.Update(ctx)
	}
}

// Follow keeps the indexes up to date, whichever process changes the library,
// until ctx ends.
func (x *Indexes) Follow(ctx context.Context) {
	for ctx.Err() == nil {
		if err := x.Update(ctx); err != nil && ctx.Err() == nil {
			x.log.Error("updating the indexes", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(followEvery):
		}
	}
}

// Behind reports whether the search index and the reuse index each lack a change that the database has.
func (x *Indexes) Behind(ctx context.Context) (words, elements bool, err error) {
	latest, err := x.library.DB.Revision(ctx)
	return x.words.revision.Load() < latest, x.elements.revision.Load() < latest, err
}

func (x *Indexes) catchUp(ctx context.Context, f *follower, stage string) error {
	f.busy.Lock()
	defer f.busy.Unlock()
	latest, err := x.library.DB.Revision(ctx)
	for err == nil && f.revision.Load() < latest {
		x.library.report(stage, int(f.revision.Load()), int(latest))
		var works []database.Work
		if works, err = x.library.DB.Changes(ctx, f.revision.Load(), indexBatch); len(works) == 0 {
			break
		}
		if err = f.apply(ctx, works); err == nil {
			f.revision.Store(works[len(works)-1].Revision)
		}
	}
	return err
}

func (x *Indexes) applyWords(ctx context.Context, works []database.Work) error {
	changes := make([]search.Change, len(works))
	for i, w := range works {
		content, err := x.library.Content(ctx, &w)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			x.log.Warn("only the record is searchable", "work", w.ID, "error", err)
			content = &steps.Content{}
		}
		changes[i] = search.Change{Work: w, Content: content}
	}
	return x.search.Apply(changes)
}
