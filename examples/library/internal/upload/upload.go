// Package upload reads the multipart forms by which pages and programs send files.
package upload

import (
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"strconv"
	"time"

	"github.com/slideseer/slideseer/examples/library/internal/guard"
	"github.com/slideseer/slideseer/examples/library/internal/library"
	"github.com/slideseer/slideseer/examples/library/internal/problem"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
)

// Limits on an editor's upload, with the work that follows it.
const (
	MaxBytes = 1 << 30
	MaxTime  = 30 * time.Minute
)

// inMemory is how much of a form is not written to temporary files.
const inMemory = 8 << 20

// A Form is a request whose files have all arrived. Close it when it is answered.
type Form struct {
	*http.Request
	done func()
}

// Read receives a form of up to so many bytes, and gives the request so much time.
func Read(w http.ResponseWriter, r *http.Request, bytes int64, duration time.Duration) (*Form, error) {
	if r.ContentLength > bytes {
		return nil, &http.MaxBytesError{Limit: bytes}
	}
	r, done := guard.Allow(w, r, bytes, duration)
	err := r.ParseMultipartForm(inMemory)
	if err == nil {
		return &Form{r, done}, nil
	}
	done()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, err
	}
	return nil, problem.BadRequest("The form could not be read: %v.", err)
}

// Close deletes the form's temporary files.
func (f *Form) Close() {
	f.done()
	_ = f.MultipartForm.RemoveAll() // they are in the system's temporary folder
}

// File hands the file in a field to use. It does nothing if there is none.
func (f *Form) File(field string, use func(name string, content multipart.File) error) error {
	content, header, err := f.FormFile(field)
	if errors.Is(err, http.ErrMissingFile) {
		return nil
	} else if err != nil {
		return err
	}
	defer content.Close() //nolint:errcheck // it is only read
	return use(header.Filename, content)
}

// Work stores the files "paper", "slides", "captions" and "recording", and returns
// them with the form's other fields as [library.Library.Add] takes them.
func (f *Form) Work(runner *steps.Runner) (m steps.Manifest, opts *library.AddOptions, err error) {
	opts = &library.AddOptions{Generate: f.FormValue("generate") == "true"}
	if to := f.FormValue("to"); to != "" {
		if opts.To, err = strconv.ParseInt(to, 10, 64); err != nil || opts.To < 1 {
			return m, nil, problem.BadRequest("%q is not the ID of a work.", to)
		}
	}
	details := library.Details{
		Title: f.FormValue("title"), Authors: f.FormValue("authors"), Year: f.FormValue("year"),
		Venue: f.FormValue("venue"), DOI: f.FormValue("doi"), Video: f.FormValue("video"),
	}
	if err := details.Apply(&m); err != nil {
		return m, nil, err
	}
	for field, file := range map[string]*steps.File{"paper": &m.Paper.File, "slides": &m.Deck.File, "captions": &m.Talk.File, "recording": &m.Talk.Recording} {
		err := f.File(field, func(name string, content multipart.File) (err error) {
			*file, err = runner.AddFile(f.Context(), name, content)
			if field != "recording" {
				file.Encoding = f.FormValue("encoding")
			}
			return err
		})
		if err != nil {
			return m, nil, fmt.Errorf("storing the %s: %w", field, err)
		}
	}
	if opts.To == 0 && !m.Paper.File.Present() && !m.Deck.File.Present() && !m.Talk.File.Present() {
		return m, nil, problem.BadRequest("Choose a paper, slides or captions.")
	}
	return m, opts, nil
}
