package database

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
)

// A Work is a manifest with its place in the library.
type Work struct {
	// ID and Slug never change. The slug is surname/year/title, as they were when
	// the work was added.
	ID   int64
	Slug string
	// Revision is higher than that of any earlier change to any work.
	Revision int64
	// Changed is when it was last saved, and Aligned when its links were.
	Changed, Aligned time.Time
	// Removed is set if it was taken down. Its manifest is then empty.
	Removed bool
	steps.Manifest
}

// works returns the works that the rest of a SELECT statement asks for.
func (db *DB) works(ctx context.Context, clauses string, args ...any) ([]Work, error) {
	return collect(ctx, db, scanWork, `SELECT id, slug, revision, changed, aligned, removed, manifest FROM works `+clauses, args...)
}

func scanWork(rows *sql.Rows, w *Work) error {
	var changed, aligned int64
	var manifest sql.RawBytes
	if err := rows.Scan(&w.ID, &w.Slug, &w.Revision, &changed, &aligned, &w.Removed, &manifest); err != nil {
		return err
	}
	w.Changed, w.Aligned = time.Unix(changed, 0).UTC(), time.Unix(aligned, 0).UTC()
	if err := json.Unmarshal(manifest, &w.Manifest); err != nil {
		return fmt.Errorf("work %d: %w", w.ID, err)
	}
	return nil
}

// Work returns the work with an ID, though it be removed.
func (db *DB) Work(ctx context.Context, id int64) (*Work, error) {
	return only(db.works(ctx, `WHERE id = ?`, id))
}

// WorkAt returns the work with a slug, though it be removed.
func (db *DB) WorkAt(ctx context.Context, slug string) (*Work, error) {
	return only(db.works(ctx, `WHERE slug = ?`, slug))
}

// WithFiles returns the works that have any of the files of m.
func (db *DB) WithFiles(ctx context.Context, m steps.Manifest) ([]Work, error) {
	return db.works(ctx, `WHERE (paper = nullif(?, '') OR deck = nullif(?, '') OR talk = nullif(?, '')) AND NOT removed ORDER BY id`,
		m.Paper.File.Hash, m.Deck.File.Hash, m.Talk.File.Hash)
}

// Resembling returns the works that a record may describe: those with its DOI or
// its title, and the latest by anyone with its first author's surname.
func (db *DB) Resembling(ctx context.Context, r slideseer.Record) ([]Work, error) {
	var family string
	if len(r.Authors) > 0 {
		family = Key(r.Authors[0].Family)
	}
	return db.works(ctx, `WHERE NOT removed AND id IN (
		SELECT id FROM works WHERE doi = nullif(?, '')
		UNION SELECT * FROM (SELECT id FROM works WHERE title_key = nullif(?, '') LIMIT 100)
		UNION SELECT * FROM (SELECT work FROM authors WHERE family = nullif(?, '') ORDER BY work DESC LIMIT 100)
	) ORDER BY id`, strings.ToLower(r.DOI), Key(r.Title), family)
}

// Changes returns up to limit works that changed after a revision, in the order
// of their last changes. Removed works are among them.
func (db *DB) Changes(ctx context.Context, after int64, limit int) ([]Work, error) {
	return db.works(ctx, `WHERE revision > ? ORDER BY revision LIMIT ?`, after, limit)
}

// Revision returns that of the latest change, or 0.
func (db *DB) Revision(ctx context.Context) (revision int64, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT coalesce(max(revision), 0) FROM works`).Scan(&revision)
	return revision, err
}

// All yields the works that pass a filter, in the order of their IDs. It holds no
// lock between works, so the loop may change them.
func (db *DB) All(ctx context.Context, f Filter) iter.Seq2[Work, error] {
	return func(yield func(Work, error) bool) {
		for after := int64(0); ; {
			works, err := db.After(ctx, f, after, 500)
			if err != nil {
				yield(Work{}, err)
			}
			if len(works) == 0 {
				return
			}
			for _, w := range works {
				if !yield(w, nil) {
					return
				}
			}
			after = works[len(works)-1].ID
		}
	}
}
