package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer/discover/web"
	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/extract/lecture"
)

func write(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func course(t *testing.T) []string {
	return []string{
		write(t, "01_Plant_cells.txt", "Each cell has what is called a cell wall. The cell wall is cellulose. Next week, the Calvin cycle."),
		write(t, "02_Photosynthesis.srt", "1\n00:00:01,000 --> 00:00:05,000\nLeaves make sugar.\n\n"+
			"2\n00:01:05,000 --> 00:01:08,000\nThe reactions are known as the Calvin\n\n"+
			"3\n00:01:08,000 --> 00:01:12,000\ncycle. The Calvin cycle fixes carbon.\n"),
	}
}

func index(t *testing.T, args ...string) (stdout, stderr string, err error) {
	var out, warnings bytes.Buffer
	err = run(t.Context(), &cli.Env{Name: "lecture", Args: args, Stdout: &out, Stderr: &warnings})
	return out.String(), warnings.String(), err
}

func TestForPeople(t *testing.T) {
	out, _, err := index(t, course(t)...)
	require.NoError(t, err)
	assert.Contains(t, out, "Calvin cycle\n    2. Photosynthesis, at 1m5s: “The reactions are known as the Calvin cycle.”\n")

	out, _, err = index(t, append(course(t), "-contents", "-phrases", "1")...)
	require.NoError(t, err)
	assert.Equal(t, "1. Plant cells: cell wall\n2. Photosynthesis: Calvin cycle\n", out)
}

func TestEveryMethodPrintsJSON(t *testing.T) {
	pages := filepath.Dir(write(t, "Photosynthesis.txt", "The Calvin cycle follows the light reactions."))
	for _, method := range strings.Fields(strings.NewReplacer(",", "", " or", "").Replace(methodNames)) {
		out, _, err := index(t, append(course(t), "-json", "-method", method, "-encyclopedia", pages)...)
		require.NoError(t, err, method)
		var entries []lecture.Entry
		require.NoError(t, json.Unmarshal([]byte(out), &entries), method)
		i := slices.IndexFunc(entries, func(e lecture.Entry) bool { return e.Phrase == "Calvin cycle" })
		require.GreaterOrEqual(t, i, 0, method)
		assert.Equal(t, 1, entries[i].Pointers[0].Lecture, method)
		assert.Equal(t, 65*time.Second, entries[i].Pointers[0].Start, method)
	}
}

func TestWikipediaFlag(t *testing.T) {
	pages, err := (&methodFlags{contact: "library@example.org"}).encyclopedia(lecture.Folder{Language: "de-CH"})
	require.NoError(t, err)
	require.IsType(t, web.Wikipedia{}, pages)
	assert.Equal(t, "de", pages.(web.Wikipedia).Edition)
}

func TestHTML(t *testing.T) {
	path, videos := filepath.Join(t.TempDir(), "index.html"), write(t, "videos.txt", "\ufeff-\r\n\r\nhttps://youtu.be/ID \r\n")
	out, _, err := index(t, append(course(t), "-html", path, "-videos", videos, "-title", "Botany")...)
	require.NoError(t, err)
	assert.Empty(t, out)
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, string(page), "<h1>Botany</h1>")
	assert.Contains(t, string(page), `href="https://youtu.be/ID?t=65s"`)
}

func TestDecksAreEvidence(t *testing.T) {
	args := append(course(t), "-contents", "-json", "-phrases", "1")
	score := func(args ...string) float64 {
		out, _, err := index(t, args...)
		require.NoError(t, err)
		var lectures []lecture.Summary
		require.NoError(t, json.Unmarshal([]byte(out), &lectures))
		return lectures[1].Phrases[0].Score
	}
	decks := write(t, "decks.txt", "-\n"+write(t, "slides.md", "# The Calvin cycle\n"))
	assert.Greater(t, score(append(args, "-decks", decks)...), score(args...))
}

func TestASilentLectureIsAWarning(t *testing.T) {
	out, warnings, err := index(t, append([]string{write(t, "silent.vtt", "WEBVTT\n")}, course(t)...)...)
	require.NoError(t, err)
	assert.Contains(t, warnings, "silent.vtt")
	assert.Contains(t, out, "3. Photosynthesis")
}

func TestBadInput(t *testing.T) {
	_, _, err := index(t)
	assert.ErrorContains(t, err, "at least one transcript")
	for want, args := range map[string][]string{
		"missing.srt":         {"missing.srt"},
		"at least 1":          {"-phrases", "0"},
		"the methods are":     {"-method", "guess"},
		"needs -encyclopedia": {"-method", "document-boost"},
		"1 lines for 2":       {"-videos", write(t, "videos.txt", "one.mp4")},
		"slides.pdf":          {write(t, "slides.pdf", "%PDF-1.7\n")},
	} {
		_, _, err := index(t, append(course(t), args...)...)
		assert.ErrorContains(t, err, want)
	}
}
