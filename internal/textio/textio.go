// Package textio turns the bytes of a text file into UTF-8.
package textio

import (
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/slideseer/slideseer"
)

// NewReader returns r decoded as its byte order mark says, or else from enc,
// or else as UTF-8. Nothing is guessed: bytes that are not UTF-8 fail with a
// [slideseer.ErrEncoding] that names the Encoding option.
func NewReader(r io.Reader, enc encoding.Encoding) io.Reader {
	unmarked := encoding.UTF8Validator
	if enc != nil {
		unmarked = enc.NewDecoder()
	}
	return reader{transform.NewReader(r, unicode.BOMOverride(unmarked))}
}

type reader struct{ io.Reader }

func (r reader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = fmt.Errorf("%w: the text is not UTF-8; name its encoding with the Encoding option", slideseer.ErrEncoding)
	}
	return n, err
}
