package steps

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slideseer/slideseer"
)

func TestAbstract(t *testing.T) {
	of := func(paragraphs ...slideseer.Paragraph) string {
		return abstract(&slideseer.Document{Paragraphs: paragraphs})
	}
	heading := func(text string) slideseer.Paragraph {
		return slideseer.Paragraph{Text: text, Role: slideseer.RoleHeading}
	}
	body := slideseer.Paragraph{Text: "Tides rise."}

	assert.Equal(t, body.Text, of(heading("ABSTRACT"), slideseer.Paragraph{Text: "1", Role: slideseer.RoleFooter}, body))
	assert.Empty(t, of(heading("Abstract"), heading("1 Introduction"), body))
	for _, label := range []string{"Abstract. ", "Abstract—", "ABSTRACT: ", "Abstract - "} {
		assert.Equal(t, body.Text, of(slideseer.Paragraph{Text: label + body.Text}), label)
	}
	assert.Empty(t, of(slideseer.Paragraph{Text: "Abstract types hide their parts."}))
}
