package extract_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/extract"
)

func ExampleTranscript() {
	file := strings.NewReader("WEBVTT\n\n00:03.000 --> 00:07.500\n<v Lecturer>Today: <i>lexing</i> &amp; parsing.\n")
	transcript, err := extract.Transcript(context.Background(), file, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, cue := range transcript.Cues {
		fmt.Println(cue.Start, cue.End, cue.Text)
	}
	// Output: 3s 7.5s Today: lexing & parsing.
}

func TestTranscriptEncodings(t *testing.T) {
	const srt = "1\n00:00:01,000 --> 00:00:02,000\nGödel numbers\n"
	marked, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(srt)
	require.NoError(t, err)
	western, err := charmap.Windows1252.NewEncoder().String(srt)
	require.NoError(t, err)
	for file, opts := range map[string]*extract.Options{srt: nil, marked: nil, western: {Encoding: charmap.Windows1252}} {
		got, err := extract.Transcript(t.Context(), strings.NewReader(file), opts)
		require.NoError(t, err)
		assert.Equal(t, "Gödel numbers", got.Cues[0].Text)
	}
	_, err = extract.Transcript(t.Context(), strings.NewReader(western), nil)
	assert.ErrorIs(t, err, slideseer.ErrEncoding)
}

func TestTranscriptRefusals(t *testing.T) {
	for file, want := range map[string]error{
		"":                          slideseer.ErrNoText,
		"WEBVTT\n":                  slideseer.ErrNoText,
		"%PDF-1.7\n%\xe2\xe3":       slideseer.ErrUnknownFormat,
		"\x89PNG\r\n\x1a\n\x00\x00": slideseer.ErrUnknownFormat,
		strings.Repeat("word ", 99): slideseer.ErrLimit,
	} {
		_, err := extract.Transcript(t.Context(), strings.NewReader(file), &extract.Options{Limits: extract.Limits{FileBytes: 100}})
		assert.ErrorIs(t, err, want, "%.20q", file)
	}
	_, err := extract.Transcript(t.Context(), nil, nil)
	assert.ErrorIs(t, err, slideseer.ErrInvalid)
}
