package slidegen_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/extract"
	"github.com/slideseer/slideseer/extract/slidegen"
	"github.com/slideseer/slideseer/internal/testenv"
)

func draftAndWrite(b *testing.B, paper *slideseer.Document) {
	draft, err := slidegen.Generate(b.Context(), paper, nil)
	require.NoError(b, err)
	_, err = slidegen.WritePPTX(b.Context(), io.Discard, draft.Deck, nil)
	require.NoError(b, err)
}

// BenchmarkPapers compares drafting and writing talks with extracting their PDFs.
func BenchmarkPapers(b *testing.B) {
	paths, err := filepath.Glob(filepath.Join(testenv.Data(b, "alignment"), "*", "paper.pdf"))
	require.NoError(b, err)
	require.NotEmpty(b, paths)
	files, papers := make([][]byte, len(paths)), make([]*slideseer.Document, len(paths))
	read := func(b *testing.B, i int) {
		papers[i], err = extract.Document(b.Context(), bytes.NewReader(files[i]), nil)
		require.NoError(b, err)
	}
	draft := func(b *testing.B, i int) { draftAndWrite(b, papers[i]) }
	for i, path := range paths {
		files[i], err = os.ReadFile(path)
		require.NoError(b, err)
		read(b, i)
	}
	draft(b, 0) // loads the models
	// The jobs take turns, so that a busy machine slows both alike.
	var extracting, drafting time.Duration
	for b.Loop() {
		for i := range paths {
			start := time.Now()
			read(b, i)
			middle := time.Now()
			draft(b, i)
			extracting, drafting = extracting+middle.Sub(start), drafting+time.Since(middle)
		}
	}
	b.ReportMetric(extracting.Seconds()*1000/float64(b.N*len(paths)), "extract-ms/paper")
	b.ReportMetric(drafting.Seconds()*1000/float64(b.N*len(paths)), "draft-ms/paper")
}

func BenchmarkThesis(b *testing.B) {
	for _, pages := range []int{30, 300, 3000} {
		b.Run(fmt.Sprint(pages, " pages"), func(b *testing.B) {
			doc := thesis(pages)
			b.ReportAllocs()
			for b.Loop() {
				draftAndWrite(b, doc)
			}
		})
	}
}
