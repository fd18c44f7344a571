package versioned

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"

	"github.com/slideseer/slideseer"
)

func TestLoad(t *testing.T) {
	var v struct{ N int }
	for text, want := range map[string]error{
		`{"n": "seven", "format_version": 3}`: slideseer.ErrVersion,
		`{"n": "seven", "format_version": 2}`: slideseer.ErrCorrupt,
		`{"n": 7}`:                            slideseer.ErrCorrupt,
		`{"n": 7, "format_version": 2`:        slideseer.ErrCorrupt,
		`{"n": 7, "format_version": 1}`:       nil,
	} {
		assert.ErrorIs(t, Load(strings.NewReader(text), 2, &v), want, text)
	}
	assert.Equal(t, 7, v.N)
	assert.ErrorIs(t, Load(nil, 1, &v), slideseer.ErrInvalid)
	assert.Equal(t, io.ErrClosedPipe, Load(iotest.ErrReader(io.ErrClosedPipe), 1, &v))
}
