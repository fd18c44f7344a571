package library

import (
	"context"

	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
)

// Collect copies the work under one of the keys that [steps.Published] yields for
// another store, and commits it. Nothing is extracted or aligned again.
func (l *Library) Collect(ctx context.Context, from blobs.Store, key string) (*database.Work, Outcome, error) {
	m, err := blobs.ReadJSON[steps.Manifest](ctx, from, key)
	if err != nil {
		return nil, "", err
	}
	if err := steps.Copy(ctx, l.Runner.Blobs, from, *m); err != nil {
		return nil, "", err
	}
	return l.Commit(ctx, *m)
}
