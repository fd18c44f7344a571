package slideseer_test

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer"
)

// alignedTalk has a nil slide, one whose span crosses a footer, and one with two spans.
func alignedTalk() (*slideseer.Alignment, *slideseer.Deck, *slideseer.Document) {
	deck := &slideseer.Deck{Slides: []slideseer.Slide{{}, {Elements: []slideseer.Element{{Text: "Method"}}}, {}}}
	doc := &slideseer.Document{Paragraphs: []slideseer.Paragraph{
		{Text: "Title"}, {Text: "One"}, {Text: "Page 2", Role: slideseer.RoleFooter}, {Text: "Two"}, {Text: "Three"}, {Text: "Four"},
	}}
	return &slideseer.Alignment{
		Method: "learned", Version: 1, DeckFingerprint: deck.Fingerprint(), DocumentFingerprint: doc.Fingerprint(),
		Links: []slideseer.Link{
			{Confidence: 0.9},
			{Spans: []slideseer.Span{{Start: 1, End: 4}}, Best: 3, Confidence: 0.5},
			{Spans: []slideseer.Span{{Start: 3, End: 4}, {Start: 5, End: 6}}, Best: 5, Confidence: 1, Pinned: true},
		},
	}, deck, doc
}

func ExampleAlignment() {
	alignment, deck, doc := alignedTalk()
	if err := alignment.Validate(deck, doc); err != nil {
		fmt.Println("align them again:", err)
		return
	}
	fmt.Println(alignment.Paragraphs(doc, 1))
	fmt.Println(alignment.Slides(slideseer.Span{Start: 3, End: 5}))
	// Output:
	// [1 3] <nil>
	// [1 2]
}

func TestAlignmentAnswersAViewer(t *testing.T) {
	a, _, doc := alignedTalk()
	for slide, want := range [][]int{nil, {1, 3}, {3, 5}} {
		paragraphs, err := a.Paragraphs(doc, slide)
		require.NoError(t, err)
		assert.Equal(t, want, paragraphs)
	}
	for slide, want := range map[int]int{-1: 0, 0: 0, 1: 1, 2: 3, 3: 0} {
		paragraph, linked := a.LandingParagraph(slide)
		assert.Equal(t, want, paragraph)
		assert.Equal(t, want > 0, linked)
	}
	for start, want := range []int{0, 1, 1, 1, 0, 2, 0} {
		slide, linked := a.LandingSlide(slideseer.Span{Start: start, End: start + 1})
		assert.Equal(t, want, slide)
		assert.Equal(t, want > 0, linked)
	}
}

func TestAlignmentRefusesBadLinks(t *testing.T) {
	for name, link := range map[string]slideseer.Link{
		"past the end":        {Spans: []slideseer.Span{{Start: 5, End: 7}}, Best: 5},
		"before the start":    {Spans: []slideseer.Span{{Start: -1, End: 1}}},
		"backwards":           {Spans: []slideseer.Span{{Start: 2, End: 1}}, Best: 1},
		"overlapping":         {Spans: []slideseer.Span{{Start: 0, End: 2}, {Start: 1, End: 3}}},
		"best outside":        {Spans: []slideseer.Span{{Start: 0, End: 2}}, Best: 2},
		"confidence above 1":  {Confidence: 1.1},
		"confidence is a NaN": {Confidence: math.NaN()},
	} {
		a, deck, doc := alignedTalk()
		a.Links[1] = link
		assert.ErrorIs(t, a.Validate(deck, doc), slideseer.ErrInvalid, name)
		_, err := a.Paragraphs(doc, 1)
		assert.ErrorIs(t, err, slideseer.ErrInvalid, name)
	}
}

func TestAlignmentKnowsItsDeckAndDocument(t *testing.T) {
	a, deck, doc := alignedTalk()
	require.NoError(t, a.Validate(deck, doc))
	assert.ErrorIs(t, a.Validate(&slideseer.Deck{Slides: make([]slideseer.Slide, 3)}, doc), slideseer.ErrMismatch)
	assert.ErrorIs(t, a.Validate(deck, &slideseer.Document{Paragraphs: doc.Paragraphs[1:]}), slideseer.ErrMismatch)
	assert.ErrorIs(t, a.Validate(nil, doc), slideseer.ErrInvalid)
	assert.ErrorIs(t, a.Validate(deck, nil), slideseer.ErrInvalid)
	a.Links = a.Links[:2]
	assert.ErrorIs(t, a.Validate(deck, doc), slideseer.ErrInvalid)
	_, err := a.Paragraphs(doc, 2)
	assert.ErrorIs(t, err, slideseer.ErrInvalid)
}

func TestNilAlignmentDoesNotPanic(t *testing.T) {
	var a *slideseer.Alignment
	_, deck, doc := alignedTalk()
	assert.ErrorIs(t, a.Validate(deck, doc), slideseer.ErrInvalid)
	_, err := a.Paragraphs(doc, 0)
	assert.ErrorIs(t, err, slideseer.ErrInvalid)
	_, linked := a.LandingParagraph(0)
	assert.False(t, linked)
	_, linked = a.LandingSlide(slideseer.Span{End: 1})
	assert.False(t, linked)
}

func TestAlignmentSurvivesJSON(t *testing.T) {
	a, _, _ := alignedTalk()
	data, err := json.Marshal(a)
	require.NoError(t, err)
	assert.Contains(t, string(data), `{"spans":[{"start":1,"end":4}],"best":3,"confidence":0.5}`)
	loaded := new(slideseer.Alignment)
	require.NoError(t, json.Unmarshal(data, loaded))
	assert.Equal(t, a, loaded)
	assert.ErrorIs(t, json.Unmarshal([]byte(`{"format_version": 2, "links": {}}`), loaded), slideseer.ErrVersion)
}
