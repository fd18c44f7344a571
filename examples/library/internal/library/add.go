package library

import (
	"context"
	"errors"
	"time"

	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
)

// An Outcome is what became of something that was offered to the library.
type Outcome string

// The outcomes.
const (
	Added   Outcome = "added"
	Updated Outcome = "updated" // it filled gaps in a work that was there
	Skipped Outcome = "skipped" // it was all there
)

// AddOptions are the options of [Library.Add]. Nil and the zero value are the defaults.
type AddOptions struct {
	// Generate drafts a deck if the work has a paper and none.
	Generate bool
	// To, if not zero, is the ID of the work that takes the files, in place of any
	// that it has. What the manifest's record says replaces what the work's does.
	To int64
}

// Add runs the steps on the files of m, which are in the library's blobs, and
// commits the work. Once it returns, the work is on the disk.
func (l *Library) Add(ctx context.Context, m steps.Manifest, opts *AddOptions) (*database.Work, Outcome, error) {
	if opts == nil {
		opts = &AddOptions{}
	}
	if opts.To != 0 {
		return l.change(ctx, opts.To, func(held steps.Manifest) (steps.Manifest, error) {
			return l.finish(ctx, replace(held, m), opts.Generate)
		})
	}
	m, err := l.finish(ctx, m, opts.Generate)
	if err != nil {
		return nil, "", err
	}
	return l.Commit(ctx, m)
}

func (l *Library) finish(ctx context.Context, m steps.Manifest, generate bool) (steps.Manifest, error) {
	m, err := l.Runner.Extract(ctx, m)
	if err == nil && generate {
		m, err = l.Runner.Generate(ctx, m)
	}
	if err != nil {
		return m, err
	}
	return l.Runner.Run(ctx, m)
}

// Commit makes a finished work part of the library, all at once. Its content is in
// the library's blobs. If the library has the work already, as a bare record or
// with some of the files, the two become one, and only then does a step run: to
// align a deck from one with a paper from the other.
func (l *Library) Commit(ctx context.Context, m steps.Manifest) (*database.Work, Outcome, error) {
	l.committing.Lock()
	defer l.committing.Unlock()
	return retry(func() (*database.Work, Outcome, error) {
		w, err := l.sameWork(ctx, m)
		if err != nil {
			return nil, "", err
		}
		joined := m
		if w == nil {
			w = &database.Work{}
		} else {
			joined = absorb(w.Manifest, m)
		}
		if joined, err = l.Runner.Run(ctx, joined); err != nil {
			return nil, "", err
		}
		return l.save(ctx, w, joined)
	})
}

// Refresh runs every step on a work again: after an upgrade, or once LibreOffice
// is installed. Its corrections are kept.
func (l *Library) Refresh(ctx context.Context, id int64) (*database.Work, Outcome, error) {
	runner := l.Runner
	runner.Redo = true
	return l.change(ctx, id, func(m steps.Manifest) (steps.Manifest, error) { return runner.Run(ctx, m.Sources()) })
}

// change gives a work the manifest that edit makes of its own.
func (l *Library) change(ctx context.Context, id int64, edit func(steps.Manifest) (steps.Manifest, error)) (*database.Work, Outcome, error) {
	return retry(func() (*database.Work, Outcome, error) {
		w, err := l.DB.Work(ctx, id)
		if err != nil {
			return nil, "", err
		} else if w.Removed {
			return nil, "", database.ErrNotFound
		}
		m, err := edit(w.Manifest)
		if err != nil {
			return nil, "", err
		}
		return l.save(ctx, w, m)
	})
}

func (l *Library) save(ctx context.Context, w *database.Work, m steps.Manifest) (*database.Work, Outcome, error) {
	outcome := Updated
	if w.ID == 0 {
		outcome = Added
	} else if sameJSON(w.Manifest, m) {
		return w, Skipped, nil
	}
	if m.Links != w.Links {
		w.Aligned = time.Now()
	}
	w.Manifest = m
	return w, outcome, l.DB.Save(ctx, w)
}

// retry repeats a change that lost a race with another.
func retry(change func() (*database.Work, Outcome, error)) (w *database.Work, outcome Outcome, err error) {
	const attempts = 10
	for range attempts {
		if w, outcome, err = change(); !errors.Is(err, database.ErrConflict) {
			break
		}
	}
	return w, outcome, err
}
