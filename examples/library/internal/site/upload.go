package site

import (
	"fmt"
	"mime/multipart"
	"net/http"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/library"
	"github.com/slideseer/slideseer/examples/library/internal/problem"
	"github.com/slideseer/slideseer/examples/library/internal/upload"
	"github.com/slideseer/slideseer/examples/library/internal/view"
	"github.com/slideseer/slideseer/extract/catalog"
)

// A jobResult ends the page of a long job. One of its first three fields is set.
type jobResult struct {
	Work     *view.Card
	Imported *library.Imported
	Problem  *problem.Problem

	Outcome  library.Outcome
	Warnings []slideseer.Warning
}

// runJob sends a page in pieces: a line for each stage as the job reaches it, and
// then the result. So progress shows without a script, and the last word is
// written only once the work is on the disk.
func (s *site) runJob(w http.ResponseWriter, r *http.Request, title string, job func(*library.Library) (jobResult, error)) error {
	send := func(part string, data any) {
		if err := s.renderPart(w, r, http.StatusOK, "job", part, frame{Title: title}, data); err != nil {
			s.logFault(r, err)
		}
		_ = http.NewResponseController(w).Flush() // if it cannot, the page comes whole
	}
	send("begin", nil)
	var stage string
	result, err := job(s.Library.WithProgress(func(p slideseer.Progress) {
		if p.Stage != stage {
			stage = p.Stage
			send("stage", stage)
		}
	}))
	if err != nil {
		result = jobResult{Problem: s.explain(r, err)}
	}
	s.Indexes.Nudge(r.Context())
	send("end", result)
	return nil
}

func (s *site) addWork(w http.ResponseWriter, r *http.Request) error {
	form, err := upload.Read(w, r, upload.MaxBytes, upload.MaxTime)
	if err != nil {
		return err
	}
	defer form.Close()
	m, opts, err := form.Work(&s.Library.Runner)
	if err != nil {
		return err
	}
	return s.runJob(w, form.Request, "Adding to the library", func(lib *library.Library) (jobResult, error) {
		work, outcome, err := lib.Add(form.Context(), m, opts)
		if err != nil {
			return jobResult{}, err
		}
		content, err := lib.Content(form.Context(), work)
		return jobResult{Work: &view.Card{Work: work}, Outcome: outcome, Warnings: content.Warnings()}, err
	})
}

func (s *site) importCatalog(w http.ResponseWriter, r *http.Request) error {
	form, err := upload.Read(w, r, upload.MaxBytes, upload.MaxTime)
	if err != nil {
		return err
	}
	defer form.Close()
	var opts catalog.Options
	if name := form.FormValue("encoding"); name != "" {
		if opts.Encoding, err = htmlindex.Get(name); err != nil {
			return problem.BadRequest("No encoding is called %q.", name)
		}
	}
	var read *catalog.Catalog
	err = form.File("catalogue", func(name string, content multipart.File) (err error) {
		if read, err = catalog.Read(form.Context(), content, &opts); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
	if err != nil {
		return err
	} else if read == nil {
		return problem.BadRequest("Choose a catalogue.")
	}
	return s.runJob(w, form.Request, "Importing a catalogue", func(lib *library.Library) (jobResult, error) {
		imported, err := lib.Import(form.Context(), read.Records)
		return jobResult{Imported: imported, Warnings: read.Warnings}, err
	})
}
