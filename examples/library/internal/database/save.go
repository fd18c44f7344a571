package database

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
)

// Save adds a work that has no ID, or changes one that has, and fills in what the
// database gives it. It returns [ErrConflict] if the work has changed since it
// was read, or if another has the same files.
func (db *DB) Save(ctx context.Context, w *Work) error {
	saved := *w
	err := db.transact(ctx, func(tx *sql.Tx) error { return save(ctx, tx, &saved) })
	if err == nil {
		*w = saved
	}
	return err
}

// SaveImported saves works as [DB.Save] does and, in the same transaction, notes
// the hashes of the catalogue records that they came from.
func (db *DB) SaveImported(ctx context.Context, works []Work, records []slideseer.Hash) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		for _, w := range works {
			if err := save(ctx, tx, &w); err != nil {
				return err
			}
		}
		for _, hash := range records {
			if _, err := tx.ExecContext(ctx, `INSERT OR IGNORE INTO imported VALUES (?)`, hash); err != nil {
				return err
			}
		}
		return nil
	})
}

// Imported reports whether [DB.SaveImported] has noted a record.
func (db *DB) Imported(ctx context.Context, record slideseer.Hash) (known bool, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM imported WHERE hash = ?)`, record).Scan(&known)
	return known, err
}

// Remove takes a work down. If it is added again it gets its address back.
func (db *DB) Remove(ctx context.Context, id int64) error {
	empty, err := json.Marshal(steps.Manifest{})
	if err != nil {
		return err
	}
	return db.transact(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `UPDATE works
			SET removed = 1, manifest = ?, changed = ?, revision = (SELECT max(revision) + 1 FROM works)
			WHERE id = ? AND NOT removed RETURNING id`, string(empty), time.Now().Unix(), id).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrNotFound
		} else if err != nil {
			return err
		}
		return saveAuthors(ctx, tx, id, nil)
	})
}

func save(ctx context.Context, tx *sql.Tx, w *Work) error {
	if w.ID == 0 {
		if err := assignSlug(ctx, tx, w); err != nil {
			return err
		}
	}
	manifest, err := json.Marshal(w.Manifest)
	if err != nil {
		return err
	}
	w.Changed = time.Now().UTC().Truncate(time.Second)
	r := w.Record
	err = tx.QueryRowContext(ctx, `
		INSERT INTO works (id, slug, revision, removed, changed, aligned, title_key, doi, year, venue, venue_key, paper, deck, talk, slides, pins, manifest)
		VALUES (nullif(?, 0), ?, (SELECT coalesce(max(revision), 0) + 1 FROM works), 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET
			revision = excluded.revision, removed = 0, changed = excluded.changed, aligned = excluded.aligned,
			title_key = excluded.title_key, doi = excluded.doi, year = excluded.year,
			venue = excluded.venue, venue_key = excluded.venue_key,
			paper = excluded.paper, deck = excluded.deck, talk = excluded.talk,
			slides = excluded.slides, pins = excluded.pins, manifest = excluded.manifest
		WHERE revision = ?
		RETURNING id, revision`,
		w.ID, w.Slug, w.Changed.Unix(), w.Aligned.Unix(), Key(r.Title), strings.ToLower(r.DOI), max(r.Year, 0), r.Venue, Key(r.Venue),
		w.Paper.File.Hash, w.Deck.File.Hash, w.Talk.File.Hash, w.Deck.Count, len(w.Pins), string(manifest),
		w.Revision,
	).Scan(&w.ID, &w.Revision)
	if cause, ok := errors.AsType[*sqlite.Error](err); errors.Is(err, sql.ErrNoRows) || ok && cause.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE {
		return ErrConflict
	} else if err != nil {
		return err
	}
	return saveAuthors(ctx, tx, w.ID, r.Authors)
}

// assignSlug gives a new work the plain slug of its record if that is free, or was
// a removed work's, and otherwise one with a number that no work has had.
func assignSlug(ctx context.Context, tx *sql.Tx, w *Work) error {
	plain := slugOf(w.Record)
	var id, revision int64
	var removed bool
	err := tx.QueryRowContext(ctx, `SELECT id, revision, removed FROM works WHERE slug = ?`, plain).Scan(&id, &revision, &removed)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		w.Slug = plain
	case err != nil:
		return err
	case removed:
		w.ID, w.Revision, w.Slug = id, revision, plain
	default:
		if err := tx.QueryRowContext(ctx, `SELECT max(id) + 1 FROM works`).Scan(&id); err != nil {
			return err
		}
		w.Slug = fmt.Sprintf("%s--%d", plain, id) // no key has two hyphens in a row
	}
	return nil
}

func saveAuthors(ctx context.Context, tx *sql.Tx, work int64, authors []slideseer.Person) error {
	if _, err := tx.ExecContext(ctx, `DELETE FROM authors WHERE work = ?`, work); err != nil {
		return err
	}
	for _, p := range authors {
		key := AuthorKey(p)
		if key == "" {
			continue
		}
		name := strings.Trim(p.Family+", "+p.Given, ", ")
		if _, err := tx.ExecContext(ctx, `INSERT OR IGNORE INTO authors VALUES (?, ?, ?, ?)`, key, work, name, Key(p.Family)); err != nil {
			return err
		}
	}
	return nil
}
