package library

import (
	"context"
	"fmt"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/reuse"
)

// A FileID names the paper or the deck of a work in the reuse index.
type FileID struct {
	Work  int64
	Paper bool
}

// String returns the ID as the index has it: "12/paper" or "12/deck".
func (f FileID) String() string {
	if f.Paper {
		return fmt.Sprintf("%d/paper", f.Work)
	}
	return fmt.Sprintf("%d/deck", f.Work)
}

// ParseFileID undoes [FileID.String].
func ParseFileID(id string) (FileID, error) {
	var f FileID
	var part string
	_, err := fmt.Sscanf(id, "%d/%s", &f.Work, &part)
	f.Paper = part == "paper"
	return f, err
}

func (x *Indexes) applyElements(ctx context.Context, works []database.Work) error {
	for _, w := range works {
		for id, features := range map[FileID]slideseer.Hash{{w.ID, true}: w.Paper.Features, {w.ID, false}: w.Deck.Features} {
			if features == "" {
				x.Reuse.Remove(id.String())
			} else if err := x.addFeatures(ctx, id, features, w.Record.Year); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				x.log.Warn("left out of the reuse index until it is refreshed", "file", id.String(), "error", err)
			}
		}
	}
	return nil
}

// Dated returns the time by which the reuse index orders a file: when it was last
// saved or, if it does not say, the start of its record's year.
func Dated(lastSaved time.Time, year int) time.Time {
	if lastSaved.IsZero() && year > 0 {
		return time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	return lastSaved
}

func (x *Indexes) addFeatures(ctx context.Context, id FileID, hash slideseer.Hash, year int) error {
	stored, err := blobs.Open(ctx, x.library.Runner.Blobs, hash)
	if err != nil {
		return err
	}
	defer stored.Close() //nolint:errcheck // it is only read
	features, err := reuse.LoadFeatures(stored)
	if err != nil {
		return err
	}
	features.ID, features.LastSaved = id.String(), Dated(features.LastSaved, year)
	return x.Reuse.AddFeatures(ctx, features)
}
