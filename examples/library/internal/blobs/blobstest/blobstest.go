// Package blobstest checks an implementation of [blobs.Store].
package blobstest

import (
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer/examples/library/internal/blobs"
)

// Run checks that an empty store keeps the promises of [blobs.Store].
func Run(t *testing.T, store blobs.Store) {
	ctx := t.Context()
	keys := func(prefix string) (all []string) {
		for key, err := range store.Keys(ctx, prefix) {
			require.NoError(t, err)
			all = append(all, key)
		}
		return all
	}
	has := func(key string) bool {
		has, err := store.Has(ctx, key)
		require.NoError(t, err)
		return has
	}

	_, err := store.Open(ctx, "a/1/x")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.False(t, has("a/1/x"))
	assert.Empty(t, keys("a/"))

	for _, key := range []string{"a/2/y", "a/1/x", "ab/z"} {
		require.NoError(t, store.Put(ctx, key, strings.NewReader("first")))
	}
	require.NoError(t, store.Put(ctx, "a/1/x", strings.NewReader("second")))
	broken := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(errors.New("cut")))
	require.Error(t, store.Put(ctx, "a/1/x", broken))

	assert.True(t, has("a/1/x"))
	assert.Equal(t, []string{"a/1/x", "a/2/y"}, keys("a/"))
	r, err := store.Open(ctx, "a/1/x")
	require.NoError(t, err)
	_, err = r.Seek(3, io.SeekStart)
	require.NoError(t, err)
	rest, err := io.ReadAll(r)
	require.NoError(t, err)
	assert.Equal(t, "ond", string(rest), "a failed write leaves the value before it")
	assert.NoError(t, r.Close())
}
