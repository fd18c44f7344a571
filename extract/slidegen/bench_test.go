package slidegen_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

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
	run := func(name string, job func(*testing.B, int)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for i := range paths {
					job(b, i)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(paths)), "ms/paper")
		})
	}
	run("extract", read)
	run("draft and write", draft)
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
