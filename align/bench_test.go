package align_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/align"
)

// synthetic returns a paper of 100-word paragraphs, whose words follow Zipf's
// law, and a deck that quotes it in order.
func synthetic(slides, paragraphs int) (*slideseer.Deck, *slideseer.Document) {
	random := rand.New(rand.NewPCG(1, 1))
	zipf := rand.NewZipf(random, 1.1, 2, 20000)
	stops := strings.Fields("the of and to in is that for with we")
	words := func(n int) string {
		var b strings.Builder
		for i := range n {
			if random.IntN(5) < 2 {
				b.WriteString(stops[random.IntN(len(stops))])
			} else {
				for rank := zipf.Uint64() + 100; rank > 0; rank /= 20 {
					b.WriteString([]string{"ba", "co", "de", "fi", "gu", "ha", "jo", "ke", "li", "mu", "na", "po", "re", "si", "tu", "va", "wo", "xe", "yi", "zu"}[rank%20])
				}
			}
			if b.WriteString(" "); i%20 == 19 {
				b.WriteString(". A ")
			}
		}
		return b.String()
	}
	texts := make([]string, paragraphs)
	for i := range texts {
		if texts[i] = words(100); i%12 == 0 {
			texts[i] = "# " + words(4)
		}
	}
	quotes := make([]string, slides)
	for i := range quotes {
		source := strings.Fields(texts[i*paragraphs/slides/2*2+1])
		quotes[i] = strings.Join([]string{words(4), strings.Join(source[:10], " "), words(8), strings.Join(source[50:60], " "), words(8)}, "\n")
	}
	return deckOf(quotes...), paperOf(texts...)
}

func BenchmarkSlides(b *testing.B) {
	for _, size := range [][2]int{{40, 200}, {400, 2000}, {200, 3000}} {
		deck, doc := synthetic(size[0], size[1])
		for _, aligner := range aligners {
			b.Run(fmt.Sprintf("%dx%d/%s", size[0], size[1], nameOf(aligner)), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					_, err := align.Slides(b.Context(), deck, doc, &align.Options{Aligner: aligner})
					require.NoError(b, err)
				}
			})
		}
	}
}
