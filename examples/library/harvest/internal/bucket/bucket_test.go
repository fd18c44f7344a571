package bucket_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer/examples/library/harvest/internal/bucket"
	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/examples/library/internal/blobs/blobstest"
)

func open(t *testing.T, place string) *bucket.Bucket {
	b, err := bucket.Open(t.Context(), place)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, b.Close()) })
	return b
}

func TestFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a new folder #1")
	_, err := bucket.Open(t.Context(), dir)
	require.ErrorContains(t, err, dir)
	require.NoError(t, bucket.Make(dir))
	blobstest.Run(t, open(t, dir))
}

func TestLibraryReadsTheFolder(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	b := open(t, dir)
	require.NoError(t, b.Put(ctx, "works/1/x", strings.NewReader("whole")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "works", "1", "y.1f.tmp"), []byte("a killed worker's"), 0o600))
	for _, store := range []blobs.Store{b, blobs.Folder(dir)} {
		var keys []string
		for key, err := range store.Keys(ctx, "works/") {
			require.NoError(t, err)
			keys = append(keys, key)
		}
		assert.Equal(t, []string{"works/1/x"}, keys)
		data, err := blobs.Read(ctx, store, "works/1/x")
		require.NoError(t, err)
		assert.Equal(t, "whole", string(data))
	}
}
