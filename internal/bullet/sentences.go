package bullet

import (
	"regexp"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

var (
	// dottedItem and numberedItem match what stands between the items of a list
	// that runs on in a sentence, and in their group the next one's mark.
	dottedItem   = regexp.MustCompile(`(?:[;,] +(?:and +)?| )(•)`)
	numberedItem = regexp.MustCompile(`(?:[:;,] +(?:and +)?| and +)(\(?(?:[1-9a-e]|i{1,3}|iv)\) )`)
)

// Sentences returns the bytes of each sentence of text. The items of a list are
// sentences too, if they have bullets or are the authors' contributions. Any
// other item may hang on the words that lead up to it.
func Sentences(text string) []slideseer.Span {
	whole := textsim.Sentences(text)
	spans := make([]slideseer.Span, 0, len(whole))
	for _, span := range whole {
		sentence, start := text[span.Start:span.End], span.Start
		var items [][]int
		if lead, _, ok := strings.Cut(sentence, ":"); strings.Contains(sentence, " •") && (ok || strings.HasPrefix(sentence, "•")) {
			items = dottedItem.FindAllStringSubmatchIndex(sentence, -1)
		} else if ok && strings.Contains(lead, "contributions") {
			items = numberedItem.FindAllStringSubmatchIndex(sentence, -1)
		}
		for _, item := range items {
			end := span.Start + item[0]
			if text[end] == ':' {
				end++
			}
			spans, start = append(spans, slideseer.Span{Start: start, End: end}), span.Start+item[2]
		}
		spans = append(spans, slideseer.Span{Start: start, End: span.End})
	}
	return spans
}
