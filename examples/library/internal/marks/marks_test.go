package marks_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/marks"
	"github.com/slideseer/slideseer/textsim"
)

func TestSplit(t *testing.T) {
	spans := []slideseer.Span{{Start: 13, End: 99}, {Start: 4, End: 7}, {Start: 0, End: 3}, {Start: 5, End: 6}}
	assert.Equal(t, marks.Text{{Text: "one two", Marked: true}, {Text: ", and "}, {Text: "three", Marked: true}},
		marks.Split("one two, and three", spans))
}

func TestSnippetFindsTheDensestStretch(t *testing.T) {
	text := "bee " + strings.Repeat("filler ", 50) + "bee and bee " + strings.Repeat("filler ", 50)
	var spans []slideseer.Span
	for word, span := range textsim.Words(text) {
		if word == "bee" {
			spans = append(spans, span)
		}
	}
	assert.Equal(t, "… filler filler bee and bee filler filler filler …", marks.Snippet(text, spans, 52).String())
}

func TestNoTextIsLostOrBroken(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("ab é語 ,\n"))).Draw(t, "text")
		var spans []slideseer.Span
		for _, span := range textsim.Words(text) {
			if rapid.Bool().Draw(t, "marked") {
				spans = append(spans, span)
			}
		}
		assert.Equal(t, text, marks.Split(text, spans).String())
		snippet := marks.Snippet(text, spans, rapid.IntRange(1, 40).Draw(t, "width"))
		assert.Contains(t, text, strings.TrimSuffix(strings.TrimPrefix(snippet.String(), "…"), " …"))
		for _, part := range snippet {
			assert.True(t, utf8.ValidString(part.Text))
		}
	})
}
