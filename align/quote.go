package align

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

// A quote is the text that a [Pin] holds on to.
type quote struct {
	// Text has a line for each paragraph.
	Text string `json:"text"`
	// Copy tells it from other places with the same letters.
	Copy ordinal `json:"copy"`
}

const (
	// A quote that is not found whole, as when a footnote has moved into or out
	// of it, is looked for in pieces of this many bytes.
	pieceSize = 20
	// minPieces is the share of the pieces that must then be found in order.
	minPieces = 0.75
	// maxIntrusion is how many bytes may stand between two of them: a table and
	// its caption.
	maxIntrusion = 2000
)

// letters is a document as its folded letters and digits alone. That stays the
// same whatever becomes of spaces, hyphens, running heads and paragraph breaks.
type letters struct {
	doc    *slideseer.Document
	text   string
	starts []int // of each paragraph in text, and then its end
}

func newLetters(doc *slideseer.Document) *letters {
	l := &letters{doc: doc, starts: make([]int, 1, len(doc.Paragraphs)+1)}
	var text strings.Builder
	for _, p := range doc.Paragraphs {
		if p.Role != slideseer.RoleFooter {
			text.WriteString(lettersOf(p.Text))
		}
		l.starts = append(l.starts, text.Len())
	}
	l.text = text.String()
	return l
}

func lettersOf(text string) string {
	var b strings.Builder
	for word := range textsim.Words(text) {
		b.WriteString(strings.ReplaceAll(word, ".", ""))
	}
	return b.String()
}

func (l *letters) quote(span slideseer.Span) (quote, error) {
	start, end := l.starts[span.Start], l.starts[span.End]
	if start == end {
		return quote{}, fmt.Errorf("%w: span %v has no words to pin to", slideseer.ErrInvalid, span)
	}
	var lines []string
	for _, p := range l.doc.Paragraphs[span.Start:span.End] {
		if p.Role != slideseer.RoleFooter {
			lines = append(lines, p.Text)
		}
	}
	places := l.places(l.text[start:end])
	return quote{strings.Join(lines, "\n"), ordinal{slices.Index(places, start), len(places)}}, nil
}

// places returns every offset at which some letters stand.
func (l *letters) places(sought string) []int {
	var places []int
	for from := 0; sought != ""; {
		at := strings.Index(l.text[from:], sought)
		if at < 0 {
			break
		}
		places = append(places, from+at)
		from += at + 1
	}
	return places
}

// find returns the paragraphs that now hold a quote.
func (l *letters) find(q quote) (slideseer.Span, error) {
	sought := lettersOf(q.Text)
	places := l.places(sought)
	if len(places) == 0 && q.Copy.Of == 1 {
		if start, end, ok := l.findInPieces(sought); ok {
			return l.paragraphs(start, end), nil
		}
	}
	start, err := q.Copy.among(places, "the pinned text")
	return l.paragraphs(start, start+len(sought)), err
}

// findInPieces starts from the middle one of the pieces that stand just once,
// and follows the others outwards.
func (l *letters) findInPieces(sought string) (start, end int, ok bool) {
	pieces := len(sought) / pieceSize
	piece := func(i int) string { return sought[i*pieceSize:][:pieceSize] }
	var unique []int
	for i := range pieces {
		if strings.Count(l.text, piece(i)) == 1 {
			unique = append(unique, i)
		}
	}
	if len(unique) == 0 {
		return 0, 0, false
	}
	middle, found := unique[len(unique)/2], 1
	start = strings.Index(l.text, piece(middle))
	end = start + pieceSize
	for i := middle + 1; i < pieces; i++ {
		if at := strings.Index(l.text[end:min(end+maxIntrusion, len(l.text))], piece(i)); at >= 0 {
			end, found = end+at+pieceSize, found+1
		}
	}
	for i := middle - 1; i >= 0; i-- {
		from := max(start-maxIntrusion, 0)
		if at := strings.LastIndex(l.text[from:start], piece(i)); at >= 0 {
			start, found = from+at, found+1
		}
	}
	return start, end, float64(found) >= minPieces*float64(pieces)
}

// paragraphs returns those that hold the letters from start up to end.
func (l *letters) paragraphs(start, end int) slideseer.Span {
	after, _ := slices.BinarySearch(l.starts, start+1)
	last, _ := slices.BinarySearch(l.starts, end)
	return slideseer.Span{Start: after - 1, End: last}
}
