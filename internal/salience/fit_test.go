package salience

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

// A model learns which of two sentences authors take, and knows it still when read back.
func TestFit(t *testing.T) {
	sentences := []string{"Gulls circle above wet rocks", "Boats leave before high water"}
	count := func(n int) *Paper {
		doc := &slideseer.Document{Title: fmt.Sprint("Paper ", n), Paragraphs: []slideseer.Paragraph{{Text: sentences[n%2]}, {Text: sentences[1-n%2]}}}
		p, err := Count(t.Context(), doc, textsim.NewAnalyzer("en"))
		require.NoError(t, err)
		return p
	}
	for taken := range sentences {
		var examples []Example
		for n := range 60 {
			examples = append(examples, Example{count(n), sentences[taken]})
		}
		var saved strings.Builder
		require.NoError(t, Fit(examples).Save(&saved))
		model, err := parse(saved.String())
		require.NoError(t, err)
		scores, err := model.Forecast(count(100)).Rank(t.Context(), []Candidate{{Text: sentences[0], Weight: 1}, {Text: sentences[1], Weight: 1}})
		require.NoError(t, err)
		assert.Greater(t, scores[taken], scores[1-taken]+0.2)
	}
}
