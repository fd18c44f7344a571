// Package search finds works, and the slides, sections and moments of speech in
// them, with bleve.
//
// The index has one document for a work, so that a query may take one word from
// the authors and another from a slide. Where the words stand is looked up only
// for the works on a page of results. Nothing in the index is original: it
// records the revision of the database that it has reached, and can be rebuilt.
package search

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/mapping"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
)

// revisionKey holds the revision that is indexed. Change it with the fields or
// the analyzer, and every work is indexed again.
var revisionKey = []byte("revision-1")

// An Index is safe for concurrent use, by one process at a time.
type Index struct{ bleve bleve.Index }

// Open opens the index in a folder. If there is none, or fresh is set, or it is
// damaged, it starts an empty one.
func Open(dir string, fresh bool) (*Index, error) {
	index, err := bleve.OpenUsing(dir, map[string]any{"bolt_timeout": "1s"})
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%s is in use: is the library being served already?", dir)
	case err == nil && !fresh:
		return &Index{index}, nil
	case err == nil:
		if err := index.Close(); err != nil {
			return nil, err
		}
	}
	if err := os.RemoveAll(dir); err != nil {
		return nil, err
	}
	if index, err = bleve.New(dir, newMapping()); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return &Index{index}, nil
}

// Close closes the index.
func (x *Index) Close() error { return x.bleve.Close() }

func newMapping() mapping.IndexMapping {
	work := bleve.NewDocumentStaticMapping()
	for _, f := range fields {
		work.AddFieldMappingsAt(f.name, &mapping.FieldMapping{Type: "text", Index: true, IncludeTermVectors: true})
	}
	work.AddFieldMappingsAt(outlineField, &mapping.FieldMapping{Type: "text", Store: true})
	m := bleve.NewIndexMapping()
	m.DefaultMapping, m.DefaultAnalyzer = work, analyzerName
	return m
}

// Revision returns the revision of the database that the index has reached.
func (x *Index) Revision() (int64, error) {
	stored, err := x.bleve.GetInternal(revisionKey)
	if err != nil || stored == nil {
		return 0, err
	}
	return strconv.ParseInt(string(stored), 10, 64)
}

// A Change is the new state of a work.
type Change struct {
	Work    database.Work
	Content *steps.Content
}

// Apply makes changes, which are in the order of their revisions: all of them or none.
func (x *Index) Apply(changes []Change) error {
	batch := x.bleve.NewBatch()
	for _, c := range changes {
		batch.SetInternal(revisionKey, strconv.AppendInt(nil, c.Work.Revision, 10))
		id := strconv.FormatInt(c.Work.ID, 10)
		if c.Work.Removed {
			batch.Delete(id)
			continue
		}
		doc, err := documentOf(c)
		if err != nil {
			return err
		}
		if err := batch.Index(id, doc); err != nil {
			return err
		}
	}
	return x.bleve.Batch(batch)
}
