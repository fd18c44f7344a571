// Package argument checks what several public packages take from a host, so
// that each refuses it in the same words, as a [slideseer.ErrInvalid].
package argument

import (
	"fmt"
	"io"

	"golang.org/x/text/language"

	"github.com/slideseer/slideseer"
)

// Reader refuses nil.
func Reader(r io.Reader) error {
	if r == nil {
		return fmt.Errorf("%w: nil Reader", slideseer.ErrInvalid)
	}
	return nil
}

// Writer refuses nil.
func Writer(w io.Writer) error {
	if w == nil {
		return fmt.Errorf("%w: nil Writer", slideseer.ErrInvalid)
	}
	return nil
}

// Language refuses a Language option that is neither empty nor a BCP 47 tag.
// Taken as it is, "english" would be a language without stems or stop words.
func Language(tag string) error {
	if _, err := language.Parse(tag); err != nil && tag != "" {
		return fmt.Errorf("%w: Language %q is not a BCP 47 tag such as \"en\"", slideseer.ErrInvalid, tag)
	}
	return nil
}
