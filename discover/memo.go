package discover

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/versioned"
)

// archiveVersion is the version of the entries that this release writes, and
// the newest that it reads.
const archiveVersion = 1

// An entry is what the archive holds about a query, an address or a record.
type entry struct {
	FormatVersion int       `json:"format_version"`
	Date          time.Time `json:"date"`

	Service string `json:"service,omitempty"`
	Query   string `json:"query,omitempty"`
	Hits    []Hit  `json:"hits,omitempty"`

	URL       string         `json:"url,omitempty"`
	FinalURL  string         `json:"final_url,omitempty"`
	MediaType string         `json:"media_type,omitempty"`
	Hash      slideseer.Hash `json:"hash,omitempty"`
	// Missing is why there is no file at URL.
	Missing string `json:"missing,omitempty"`

	Answer *Result `json:"answer,omitempty"`
}

func entryKey(folder, about string) string {
	return hashKey(folder, slideseer.HashOf([]byte(about))) + ".json"
}

func hashKey(folder string, hash slideseer.Hash) string {
	return fmt.Sprintf("%s/%.2s/%[2]s", folder, hash)
}

// A memo puts an archive in front of searchers and a fetcher. What is damaged
// or too old there counts as absent.
type memo struct {
	archive Archive // may be nil
	maxAge  time.Duration

	mu     sync.Mutex
	asking map[string]chan struct{} // closed when the key's question is answered
}

// An archiveError ends a search, where a source's error only mars it.
type archiveError struct{ error }

func (e archiveError) Error() string { return "archive: " + e.error.Error() }
func (e archiveError) Unwrap() error { return e.error }

// search returns a query's hits and when they were got.
func (m *memo) search(ctx context.Context, s Searcher, query string) ([]Hit, time.Time, error) {
	service := s.Service()
	if service.NoArchive {
		hits, err := s.Search(ctx, query)
		return hits, time.Now(), err
	}
	key := entryKey("queries", service.Name+"\n"+query)
	defer m.lock(ctx, key)()
	e, err := m.load(ctx, key)
	if err != nil {
		return nil, time.Time{}, err
	}
	if e == nil {
		e = &entry{Date: time.Now(), Service: service.Name, Query: query}
		if e.Hits, err = s.Search(ctx, query); err == nil {
			err = m.store(ctx, key, e)
		}
	}
	return e.Hits, e.Date, err
}

// fetch returns what is at an address and when it was got.
func (m *memo) fetch(ctx context.Context, f Fetcher, url string) (Download, time.Time, error) {
	key := entryKey("downloads", url)
	defer m.lock(ctx, key)()
	switch e, err := m.load(ctx, key); {
	case err != nil:
		return Download{}, time.Time{}, err
	case e != nil && e.Missing != "":
		return Download{}, e.Date, missingError(e.Missing)
	case e != nil:
		if data, ok, err := m.file(ctx, e.Hash); ok || err != nil {
			return Download{URL: e.FinalURL, MediaType: e.MediaType, Data: data}, e.Date, err
		}
	}

	d, err := f.Fetch(ctx, url)
	e := &entry{Date: time.Now(), URL: url, FinalURL: d.URL, MediaType: d.MediaType}
	switch {
	case errors.Is(err, ErrNotFound):
		e.Missing = err.Error()
	case err != nil || m.archive == nil:
		return d, e.Date, err
	default:
		// The file goes first, so that no entry points at nothing.
		e.Hash = slideseer.HashOf(d.Data)
		if err := m.archive.Put(ctx, hashKey("files", e.Hash), d.Data); err != nil {
			return d, e.Date, archiveError{err}
		}
	}
	if err := m.store(ctx, key, e); err != nil {
		return d, e.Date, err
	}
	return d, e.Date, err
}

// A missingError is an [ErrNotFound] in the words that it was archived with.
type missingError string

func (e missingError) Error() string { return string(e) }
func (missingError) Unwrap() error   { return ErrNotFound }

// answer returns an archived result with its files, or nil.
func (m *memo) answer(ctx context.Context, key string) (*Result, error) {
	e, err := m.load(ctx, key)
	if e == nil || e.Answer == nil {
		return nil, err
	}
	for _, f := range []*File{e.Answer.Document, e.Answer.Deck} {
		if f == nil {
			continue
		}
		var ok bool
		if f.Data, ok, err = m.file(ctx, f.Hash); !ok {
			return nil, err
		}
	}
	return e.Answer, nil
}

// keepAnswer dates a result by the oldest thing that it rests on.
func (m *memo) keepAnswer(ctx context.Context, key string, r *Result, oldest time.Time) error {
	return m.store(ctx, key, &entry{Date: oldest, Answer: r})
}

func (m *memo) get(ctx context.Context, key string) (value []byte, ok bool, err error) {
	if m.archive == nil {
		return nil, false, ctx.Err()
	}
	value, err = m.archive.Get(ctx, key)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, false, archiveError{err}
	}
	return value, err == nil, ctx.Err()
}

func (m *memo) file(ctx context.Context, hash slideseer.Hash) (data []byte, ok bool, err error) {
	if len(hash) != len(slideseer.HashOf(nil)) {
		return nil, false, nil
	}
	data, ok, err = m.get(ctx, hashKey("files", hash))
	return data, ok && err == nil && slideseer.HashOf(data) == hash, err
}

func (m *memo) load(ctx context.Context, key string) (*entry, error) {
	value, ok, err := m.get(ctx, key)
	if !ok || err != nil {
		return nil, err
	}
	var e entry
	err = json.Unmarshal(value, &e) // fills in the version even if another field's type has changed
	if err := versioned.Check(e.FormatVersion, archiveVersion); err != nil {
		return nil, archiveError{fmt.Errorf("%s: %w", key, err)}
	}
	if err != nil || e.FormatVersion < 1 || m.maxAge > 0 && time.Since(e.Date) > m.maxAge {
		return nil, nil
	}
	return &e, nil
}

func (m *memo) store(ctx context.Context, key string, e *entry) error {
	if m.archive == nil {
		return nil
	}
	e.FormatVersion, e.Date = archiveVersion, e.Date.UTC()
	value, err := json.Marshal(e)
	if err == nil {
		err = m.archive.Put(ctx, key, value)
	}
	if err != nil {
		return archiveError{err}
	}
	return nil
}

// lock waits until no other goroutine is asking the question of a key, so that
// two records with one address fetch it once. It gives up if ctx ends.
func (m *memo) lock(ctx context.Context, key string) (unlock func()) {
	for m.archive != nil && ctx.Err() == nil {
		m.mu.Lock()
		answered, busy := m.asking[key]
		if !busy {
			if m.asking == nil {
				m.asking = map[string]chan struct{}{}
			}
			answered = make(chan struct{})
			m.asking[key] = answered
		}
		m.mu.Unlock()
		if !busy {
			return func() {
				m.mu.Lock()
				defer m.mu.Unlock()
				delete(m.asking, key)
				close(answered)
			}
		}
		select {
		case <-answered:
		case <-ctx.Done():
		}
	}
	return func() {}
}
