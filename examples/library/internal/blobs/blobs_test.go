package blobs_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/examples/library/internal/blobs/blobstest"
)

func TestFolder(t *testing.T) { blobstest.Run(t, blobs.Folder(t.TempDir())) }

func TestFolderKeepsKeysInside(t *testing.T) {
	folder := blobs.Folder(t.TempDir())
	for _, key := range []string{"../outside", "/absolute", "a/../../b"} {
		assert.ErrorIs(t, folder.Put(t.Context(), key, strings.NewReader("x")), slideseer.ErrInvalid, key)
	}
	_, err := blobs.Open(t.Context(), folder, "../../x")
	assert.ErrorIs(t, err, slideseer.ErrInvalid)
}

func TestFolderLeavesNothingOfAFailedWrite(t *testing.T) {
	dir := t.TempDir()
	broken := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(errors.New("cut")))
	require.Error(t, blobs.Folder(dir).Put(t.Context(), "key", broken))
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestCopyChecksTheHash(t *testing.T) {
	ctx := t.Context()
	src, dst := blobs.Folder(t.TempDir()), blobs.Folder(t.TempDir())
	hash, err := blobs.AddBytes(ctx, src, []byte("right"))
	require.NoError(t, err)
	assert.Equal(t, slideseer.HashOf([]byte("right")), hash)

	require.NoError(t, os.WriteFile(filepath.Join(string(src), blobs.Key("content/", hash)), []byte("wrong"), 0o600))
	require.ErrorIs(t, blobs.Copy(ctx, dst, src, hash), slideseer.ErrCorrupt)
	_, err = blobs.Bytes(ctx, dst, hash)
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
