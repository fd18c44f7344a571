package flow

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"sync"

	"github.com/slideseer/slideseer/examples/library/internal/blobs"
)

// memory is a store that waits for no disk. It cannot list its keys.
type memory struct {
	blobs.Store
	values sync.Map
}

type nopCloser struct{ io.ReadSeeker }

func (nopCloser) Close() error { return nil }

func (m *memory) Open(_ context.Context, key string) (io.ReadSeekCloser, error) {
	value, ok := m.values.Load(key)
	if !ok {
		return nil, fs.ErrNotExist
	}
	return nopCloser{bytes.NewReader(value.([]byte))}, nil
}

func (m *memory) Has(_ context.Context, key string) (bool, error) {
	_, ok := m.values.Load(key)
	return ok, nil
}

func (m *memory) Put(_ context.Context, key string, r io.Reader) error {
	value, err := io.ReadAll(r)
	if err == nil {
		m.values.Store(key, value)
	}
	return err
}
