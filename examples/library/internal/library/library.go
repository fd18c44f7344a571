// Package library joins the steps, the database and the indexes. All that the
// commands and the web pages do to a library, they do through it.
//
// A library is a folder:
//
//	library.db    the works and courses
//	blobs/        their files, and all that the steps made of them
//	search/       the search index, which can be rebuilt from those two
//	editor-token  the editors' secret
//
// Any number of processes may change a library at once. One of them may hold
// its [Indexes], which follow the changes of all.
package library

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
	"github.com/slideseer/slideseer/extract/render"
)

const databaseName = "library.db"

// Options say how to draw slides. Nil and the zero value mean as sketches.
type Options struct {
	// Converter and CacheDir are as in [render.Options].
	Converter render.Converter
	CacheDir  string
}

// A Library is an open folder. It is safe for concurrent use.
type Library struct {
	DB *database.DB
	// Runner runs steps against the library's own blobs.
	Runner steps.Runner

	dir string
	// committing is held while a work is matched with those that are there and
	// saved, so that two copies which arrive together become one.
	committing *sync.Mutex
}

// Exists reports whether a folder holds a library.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseName))
	return err == nil
}

// Open opens the library in a folder, or starts one there.
func Open(ctx context.Context, dir string, opts *Options) (*Library, error) {
	if opts == nil {
		opts = &Options{}
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	db, err := database.Open(ctx, filepath.Join(dir, databaseName))
	if err != nil {
		return nil, err
	}
	runner := steps.Runner{Blobs: blobs.Folder(filepath.Join(dir, "blobs")), Converter: opts.Converter, CacheDir: opts.CacheDir}
	return &Library{DB: db, Runner: runner, dir: dir, committing: new(sync.Mutex)}, nil
}

// Close closes the library.
func (l *Library) Close() error { return l.DB.Close() }

// WithProgress returns the same library, for one job that tells how it is getting on.
func (l *Library) WithProgress(progress func(slideseer.Progress)) *Library {
	job := *l
	job.Runner.Progress = progress
	return &job
}

func (l *Library) report(stage string, done, total int) {
	if l.Runner.Progress != nil {
		l.Runner.Progress(slideseer.Progress{Stage: stage, Done: done, Total: total})
	}
}

// Content returns what the steps made of a work.
func (l *Library) Content(ctx context.Context, w *database.Work) (*steps.Content, error) {
	return steps.Load(ctx, l.Runner.Blobs, w.Manifest)
}

// TokenPath returns where [Library.Token] is kept.
func (l *Library) TokenPath() string { return filepath.Join(l.dir, "editor-token") }

// Token returns the editors' secret, which is made when it is first asked for.
func (l *Library) Token() (string, error) {
	const shortest = 16
	stored, err := os.ReadFile(l.TokenPath())
	if errors.Is(err, fs.ErrNotExist) {
		token := rand.Text()
		return token, os.WriteFile(l.TokenPath(), []byte(token+"\n"), 0o600)
	}
	token := strings.TrimSpace(string(stored))
	if err == nil && len(token) < shortest {
		err = fmt.Errorf("%s: a token needs %d characters; delete the file to have one made", l.TokenPath(), shortest)
	}
	return token, err
}
