package extract

import (
	"context"
	"fmt"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/reading"
)

// A pdfReader is what an [Extractor] keeps from one PDF to the next. Its zero
// value is ready, and it is safe for concurrent use.
type pdfReader struct{}

// read returns the PDF in data as the kind that is wanted. opts is not nil, and
// job holds its resolved limits. The caller recovers panics, sets Source.Format
// and adds the job's warnings and pictures.
func (p *pdfReader) read(ctx context.Context, job *reading.Job, data []byte, want kind, opts *Options) (slideseer.Content, error) {
	return slideseer.Content{}, fmt.Errorf("%w: PDF", slideseer.ErrUnknownFormat)
}

// close releases what p holds.
func (p *pdfReader) close() error { return nil }
