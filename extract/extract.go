package extract

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/reading"
)

// Document reads a paper. A file whose format holds only slides gives
// [slideseer.ErrUnknownFormat].
func Document(ctx context.Context, r io.Reader, opts *Options) (*slideseer.Document, error) {
	c, err := readOnce(ctx, r, documentKind, opts)
	return c.Document, err
}

// Deck reads slides. A word processor's file gives [slideseer.ErrUnknownFormat].
func Deck(ctx context.Context, r io.Reader, opts *Options) (*slideseer.Deck, error) {
	c, err := readOnce(ctx, r, deckKind, opts)
	return c.Deck, err
}

// Read reads a file that may be a paper or a deck, and says which it is.
func Read(ctx context.Context, r io.Reader, opts *Options) (slideseer.Content, error) {
	return readOnce(ctx, r, eitherKind, opts)
}

func readOnce(ctx context.Context, r io.Reader, want kind, opts *Options) (slideseer.Content, error) {
	var e Extractor
	c, err := e.read(ctx, r, want, opts)
	if closeErr := e.Close(); err == nil && closeErr != nil {
		return slideseer.Content{}, closeErr
	}
	return c, err
}

// An Extractor reads many files, keeping what is costly to set up from one to
// the next. Its zero value is ready, and it is safe for concurrent use.
type Extractor struct {
	mu     sync.RWMutex // held for reading while a file is read
	closed bool
	pdf    pdfReader
}

// Document is like the function [Document].
func (e *Extractor) Document(ctx context.Context, r io.Reader, opts *Options) (*slideseer.Document, error) {
	c, err := e.read(ctx, r, documentKind, opts)
	return c.Document, err
}

// Deck is like the function [Deck].
func (e *Extractor) Deck(ctx context.Context, r io.Reader, opts *Options) (*slideseer.Deck, error) {
	c, err := e.read(ctx, r, deckKind, opts)
	return c.Deck, err
}

// Read is like the function [Read].
func (e *Extractor) Read(ctx context.Context, r io.Reader, opts *Options) (slideseer.Content, error) {
	return e.read(ctx, r, eitherKind, opts)
}

// Close waits for the calls under way and releases what e holds. Later calls
// give [slideseer.ErrInvalid], except that Close may be called again.
func (e *Extractor) Close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil
	}
	e.closed = true
	return e.pdf.close()
}

// A kind is what the caller wants a file read as.
type kind int

const (
	eitherKind kind = iota
	documentKind
	deckKind
)

func (e *Extractor) read(ctx context.Context, r io.Reader, want kind, opts *Options) (c slideseer.Content, err error) {
	e.mu.RLock()
	defer e.mu.RUnlock()
	switch {
	case e.closed:
		return c, fmt.Errorf("%w: the Extractor is closed", slideseer.ErrInvalid)
	case r == nil:
		return c, fmt.Errorf("%w: nil Reader", slideseer.ErrInvalid)
	}
	defer func() {
		if p := recover(); p != nil {
			c, err = slideseer.Content{}, reading.Corruptf("the reader failed on it: %v", p)
		}
	}()

	opts = opts.orDefault()
	job := opts.newJob()
	data, err := job.ReadFile(ctx, r)
	if err != nil {
		return c, err
	}
	f, err := detect(ctx, job, data, opts.Format)
	if err != nil {
		return c, err
	}
	if f.format == slideseer.FormatPDF {
		c, err = e.pdf.read(ctx, job, data, want, opts)
	} else {
		c, err = f.read(want)
	}
	if err != nil {
		return slideseer.Content{}, err
	}
	job.Finish(c)
	if c.Deck != nil {
		c.Deck.Source.Format = f.format
	} else {
		c.Document.Source.Format = f.format
	}
	return c, nil
}
