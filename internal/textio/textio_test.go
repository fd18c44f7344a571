package textio

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/slideseer/slideseer"
)

func TestNewReader(t *testing.T) {
	for data, enc := range map[string]encoding.Encoding{
		"é": nil, "\ufeffé": charmap.Windows1252, "\xff\xfe\xe9\x00": nil, "\xfe\xff\x00\xe9": nil, "\xe9": charmap.Windows1252,
	} {
		text, err := io.ReadAll(NewReader(strings.NewReader(data), enc))
		assert.NoError(t, err)
		assert.Equal(t, "é", string(text), "%q", data)
	}
	_, err := io.ReadAll(NewReader(strings.NewReader("caf\xe9 au lait"), nil))
	assert.ErrorIs(t, err, slideseer.ErrEncoding)
	assert.ErrorContains(t, err, "Encoding option")
}
