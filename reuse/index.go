package reuse

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

// An Index holds the features of a library that grows, and says where an
// element has appeared without comparing everything again. It finds the same
// matches that [Compare] makes its groups from.
//
// An Index lives in memory and is safe for concurrent use: queries run while
// files are analysed and added, and each element's answer has all of another
// file or none of it. Make one with [NewIndex] or [LoadIndex].
type Index struct {
	kinds    []kind
	opts     Options
	analyzer *textsim.Analyzer // for keywords

	mu    sync.RWMutex
	files map[string]*indexed
	pools []*pool // one for each kind, then that of the keywords
}

// indexed is a file in an Index.
type indexed struct {
	*Features
	entries [][]entry // by pool
}

// NewIndex returns an empty Index.
func NewIndex(opts *Options) (*Index, error) {
	kinds, err := opts.kinds()
	if err != nil {
		return nil, err
	}
	x := &Index{kinds: kinds, analyzer: textsim.NewAnalyzer(opts.language()), files: make(map[string]*indexed)}
	if opts != nil {
		x.opts = *opts
	}
	for _, k := range kinds {
		m, err := k.newMatcher()
		if err != nil {
			return nil, err
		}
		x.pools = append(x.pools, newPool(m))
	}
	x.pools = append(x.pools, newPool(newKeywordMatcher()))
	return x, nil
}

// made refuses the zero Index. The list of pools never changes, so it takes no lock.
func (x *Index) made() error {
	if x.pools == nil {
		return fmt.Errorf("%w: the Index was not made by NewIndex or LoadIndex", slideseer.ErrInvalid)
	}
	return nil
}

// Add analyses a file and adds it, in place of any with the same ID. It returns
// the features, for their warnings or for the host to store.
func (x *Index) Add(ctx context.Context, file File) (*Features, error) {
	f, err := analyze(ctx, file, x.kinds, x.opts.workers())
	if err == nil {
		err = x.AddFeatures(ctx, f)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// AddFeatures adds a file that was analysed before, in place of any with the
// same ID. Features that lack one of the index's kinds, or were made by another
// version of it, are refused with a [slideseer.ErrMismatch]. After an error the
// index is as it was.
func (x *Index) AddFeatures(ctx context.Context, features *Features) error {
	if err := cmp.Or(x.made(), features.fits(x.kinds)); err != nil {
		return err
	}
	own := *features
	own.Warnings = slices.Clone(own.Warnings)
	file := &indexed{Features: &own, entries: make([][]entry, len(x.pools))}
	// What needs no lock is done first.
	keys, last := make([][][]byte, len(x.pools)), len(x.kinds)
	for p, k := range x.kinds {
		items := own.items(k)
		for i := range items {
			e := entry{ref: ref{&own, &items[i]}}
			file.entries[p], keys[p] = append(file.entries[p], e), append(keys[p], e.Features)
			if terms := keywordsOf(x.analyzer, e.Text); len(terms) > 0 && !e.Template {
				file.entries[last], keys[last] = append(file.entries[last], e), append(keys[last], terms)
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}

	x.mu.Lock()
	defer x.mu.Unlock()
	for p, entries := range file.entries {
		for i := range entries {
			if err := x.pools[p].add(&entries[i], keys[p][i]); err != nil {
				x.drop(append(file.entries[:p:p], entries[:i]))
				return fmt.Errorf("file %q, slide %d: %s: %w", own.ID, entries[i].Slide+1, entries[i].Kind, err)
			}
		}
	}
	if old := x.files[own.ID]; old != nil {
		x.drop(old.entries)
	}
	x.files[own.ID] = file
	return nil
}

func (x *Index) drop(entries [][]entry) {
	for p := range entries {
		for i := range entries[p] {
			x.pools[p].remove(&entries[p][i])
		}
	}
}

// Remove drops a file, and reports whether it was there.
func (x *Index) Remove(id string) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	file, ok := x.files[id]
	if ok {
		x.drop(file.entries)
		delete(x.files, id)
	}
	return ok
}

// Has reports whether the index holds a file.
func (x *Index) Has(id string) bool {
	_, err := x.file(id)
	return err == nil
}

// IDs returns those of the files, sorted.
func (x *Index) IDs() []string {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return slices.Sorted(maps.Keys(x.files))
}

// Compare returns what [Compare] does for all of the files. Unlike a query, it
// joins them all again, but it holds up nothing else.
func (x *Index) Compare(ctx context.Context) (*Result, error) {
	return compare(ctx, x.snapshot(), x.kinds, &x.opts)
}

func (x *Index) snapshot() []*Features {
	x.mu.RLock()
	defer x.mu.RUnlock()
	files := make([]*Features, 0, len(x.files))
	for _, f := range x.files {
		files = append(files, f.Features)
	}
	return files
}

func (x *Index) file(id string) (*Features, error) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if f, ok := x.files[id]; ok {
		return f.Features, nil
	}
	return nil, fmt.Errorf("%w: %q", ErrNotIndexed, id)
}
