// Package input opens the papers and decks that the example programs are given.
package input

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/internal/images"
	"github.com/slideseer/slideseer/extract"
)

// Document reads the paper at path. opts may be nil.
func Document(ctx context.Context, path string, opts *extract.Options) (*slideseer.Document, error) {
	return With(ctx, path, opts, extract.Document)
}

// Deck reads the slides at path. opts may be nil.
func Deck(ctx context.Context, path string, opts *extract.Options) (*slideseer.Deck, error) {
	return With(ctx, path, opts, extract.Deck)
}

// Read reads the paper or the slides at path. opts may be nil.
func Read(ctx context.Context, path string, opts *extract.Options) (slideseer.Content, error) {
	return With(ctx, path, opts, extract.Read)
}

// With opens path and hands it to read, a function of package
// extract. Any error names the path.
func With[T any](ctx context.Context, path string, opts *extract.Options, read func(context.Context, io.Reader, *extract.Options) (T, error)) (T, error) {
	var result T
	f, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer f.Close() //nolint:errcheck // the file is only read

	var own extract.Options
	if opts != nil {
		own = *opts
	}
	own.Format = cmp.Or(own.Format, formatOf(path))
	own.CacheDir = cmp.Or(own.CacheDir, images.CacheDir())
	result, err = read(ctx, f, &own)
	if _, named := errors.AsType[*fs.PathError](err); err == nil || named {
		return result, err
	}
	if errors.Is(err, slideseer.ErrEncoding) {
		err = fmt.Errorf("%w (-encoding)", err)
	}
	return result, fmt.Errorf("%s: %w", path, err)
}

// formatOf returns what the extension says and the content cannot.
func formatOf(path string) slideseer.Format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown", ".mdown", ".mkd", ".mmd", ".qmd", ".rmd":
		return slideseer.FormatMarkdown
	}
	return ""
}

// EncodingFlag defines -encoding, which sets *enc.
func EncodingFlag(flags *flag.FlagSet, enc *encoding.Encoding) {
	flags.Func("encoding", "the encoding of text files, by `name`, such as windows-1252 or shift_jis (default UTF-8)", func(name string) (err error) {
		if *enc, err = htmlindex.Get(name); err != nil {
			return errors.New("no such encoding")
		}
		return nil
	})
}
