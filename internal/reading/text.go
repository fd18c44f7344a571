package reading

import (
	"bytes"
	"io"
	"strings"
	"unicode"

	"github.com/slideseer/slideseer/internal/textio"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text decodes a text file, and ends its lines with "\n".
func (j *Job) Text(data []byte) (string, error) {
	var text strings.Builder
	text.Grow(len(data))
	if _, err := io.Copy(&text, textio.NewReader(bytes.NewReader(data), j.Encoding)); err != nil {
		return "", err
	}
	return lineEnds.Replace(text.String()), nil
}

// Line returns text on one line: each run of white space and control
// characters is one space, and characters that are never seen are dropped.
func Line(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	gap := false
	for _, r := range text {
		switch {
		case r == '\u00ad' || r == '\u200b' || r == '\ufeff' || r == '\ufffc':
		case unicode.IsSpace(r) || unicode.IsControl(r):
			gap = b.Len() > 0
		default:
			if gap {
				b.WriteByte(' ')
				gap = false
			}
			b.WriteRune(r)
		}
	}
	return b.String()
}
