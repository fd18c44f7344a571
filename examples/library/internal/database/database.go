// Package database holds the library's works and courses in SQLite.
//
// A work is one row, whose manifest names content in a blob store. That content
// is stored first, so a work appears whole or not at all. Several processes may
// use one database at once.
package database

import (
	"context"
	"database/sql"
	_ "embed" // for the schema
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"github.com/slideseer/slideseer"
)

var (
	// ErrNotFound means that there is no such work or course.
	ErrNotFound = errors.New("not found")
	// ErrConflict means that someone else changed a work, or added the same, first.
	ErrConflict = errors.New("the work was changed by someone else")
)

//go:embed schema.sql
var schema string

// migrations has at index n the statements that take the schema from version n
// to the next. Add to it, and never change what was released.
var migrations = []string{schema}

// A DB is an open database. It is safe for concurrent use.
type DB struct{ sql *sql.DB }

// Open opens the database at path, or creates it. It returns a
// [slideseer.ErrVersion] if a newer release has used it.
func Open(ctx context.Context, path string) (*DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Readers never wait in WAL mode, and a FULL commit outlives a power cut.
	settings := url.Values{
		"_pragma": {"busy_timeout(30000)", "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(ON)"},
		"_txlock": {"immediate"},
	}
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: settings.Encode()}
	pool, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	connections := 4 + 2*runtime.GOMAXPROCS(0)
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	db := &DB{pool}
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), pool.Close())
	}
	return db, nil
}

// Close closes the database.
func (db *DB) Close() error { return db.sql.Close() }

func (db *DB) migrate(ctx context.Context) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		var version int
		if err := tx.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&version); err != nil || version == len(migrations) {
			return err
		}
		if version < 0 || version > len(migrations) {
			return fmt.Errorf("%w: the schema has version %d, and this release knows up to %d", slideseer.ErrVersion, version, len(migrations))
		}
		script := strings.Join(migrations[version:], ";\n")
		_, err := tx.ExecContext(ctx, fmt.Sprintf("%s;\nPRAGMA user_version = %d", script, len(migrations)))
		return err
	})
}

// transact makes all of the changes of change, or none.
func (db *DB) transact(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := db.sql.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// collect runs a query and reads each row with scan.
func collect[T any](ctx context.Context, db *DB, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := db.sql.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close() //nolint:errcheck // Err reports the same
	var all []T
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

// only returns the first result of a query, or [ErrNotFound].
func only[T any](all []T, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, ErrNotFound
	}
	return &all[0], nil
}
