package extract

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/ole"
	"github.com/slideseer/slideseer/internal/plaintext"
	"github.com/slideseer/slideseer/internal/ppt"
	"github.com/slideseer/slideseer/internal/reading"
)

// A file is input whose format is known, with the ways in which it can be read.
type file struct {
	format slideseer.Format
	// document or deck is nil if the format cannot hold one.
	document func(context.Context, *reading.Job) (*slideseer.Document, error)
	deck     func(context.Context, *reading.Job) (*slideseer.Deck, error)
	// isDeck says which it is if the caller does not.
	isDeck bool
}

func (f file) read(ctx context.Context, job *reading.Job, want kind) (c slideseer.Content, err error) {
	name := strings.ToUpper(string(f.format))
	switch asDeck := want == deckKind || want == eitherKind && f.isDeck; {
	case asDeck && f.deck == nil:
		err = fmt.Errorf("%w: %s holds a document, not slides", slideseer.ErrUnknownFormat, name)
	case asDeck:
		c.Deck, err = f.deck(ctx, job)
	case f.document == nil:
		err = fmt.Errorf("%w: %s holds slides, not a document", slideseer.ErrUnknownFormat, name)
	default:
		c.Document, err = f.document(ctx, job)
	}
	return c, err
}

func detect(job *reading.Job, data []byte, hint slideseer.Format) (file, error) {
	if bytes.HasPrefix(data, []byte(ole.Magic)) {
		f, err := ole.Open(data)
		if err != nil {
			return file{}, err
		}
		if !f.Has(ppt.MainStream) {
			return file{}, slideseer.ErrUnknownFormat
		}
		return file{format: slideseer.FormatPPT, isDeck: true, deck: func(ctx context.Context, job *reading.Job) (*slideseer.Deck, error) {
			return ppt.Read(ctx, job, f)
		}}, nil
	}
	if bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")) {
		return file{format: slideseer.FormatPDF}, nil
	}
	if t := http.DetectContentType(data); !strings.HasPrefix(t, "text/plain") && hint == "" {
		return file{}, fmt.Errorf("%w: %s", slideseer.ErrUnknownFormat, t)
	}
	text, err := job.Text(data)
	if err != nil {
		return file{}, err
	}
	return file{
		format: slideseer.FormatText,
		isDeck: plaintext.IsDeck(text),
		document: func(ctx context.Context, job *reading.Job) (*slideseer.Document, error) {
			return plaintext.Document(ctx, text)
		},
		deck: func(ctx context.Context, job *reading.Job) (*slideseer.Deck, error) {
			return plaintext.Deck(ctx, job, text)
		},
	}, nil
}
