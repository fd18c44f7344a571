package site

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"regexp"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/examples/library/internal/guard"
	"github.com/slideseer/slideseer/examples/library/internal/problem"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
	"github.com/slideseer/slideseer/examples/library/internal/view"
	"github.com/slideseer/slideseer/extract/catalog"
)

// downloadTime is how long a reader may take over one file.
const downloadTime = 4 * time.Hour

// file sends what is below a work and is not a page.
func (s *site) file(w http.ResponseWriter, r *http.Request) error {
	work, err := s.workAt(r)
	if err != nil {
		return err
	}
	card := view.Card{Work: work}
	switch r.PathValue("file") {
	case path.Base(card.PaperURL()):
		return s.sendFile(w, r, work.Paper.File, inlineType(work.Paper.Format))
	case path.Base(card.DeckURL()):
		return s.sendFile(w, r, work.Deck.File, inlineType(work.Deck.Format))
	case "captions":
		return s.sendFile(w, r, work.Talk.File, "")
	case "recording":
		return s.sendFile(w, r, work.Talk.Recording, view.MediaType(work.Talk.Recording))
	case "cite.bib":
		return sendCitation(w, r, card, catalog.FormatBibTeX, "application/x-bibtex")
	case "cite.ris":
		return sendCitation(w, r, card, catalog.FormatRIS, "application/x-research-info-systems")
	case "slides", "show":
		http.Redirect(w, r, card.URL()+r.PathValue("file")+"/1", http.StatusFound)
		return nil
	}
	return problem.NotFound
}

func inlineType(format slideseer.Format) string {
	if format == slideseer.FormatPDF {
		return "application/pdf"
	}
	return ""
}

// sendFile shows a file as a media type or, given none, has the browser save it.
func (s *site) sendFile(w http.ResponseWriter, r *http.Request, file steps.File, mediaType string) error {
	if !file.Present() {
		return problem.NotFound
	}
	r, done := guard.Allow(w, r, 0, downloadTime)
	defer done()
	content, err := blobs.Open(r.Context(), s.Library.Runner.Blobs, file.Hash)
	if err != nil {
		return err
	}
	defer content.Close() //nolint:errcheck // it is only read
	disposition := "attachment"
	if mediaType != "" {
		disposition = "inline"
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'self'") // a browser's PDF viewer needs its own styles
	}
	w.Header().Set("Content-Type", cmp.Or(mediaType, "application/octet-stream"))
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": file.Name}))
	w.Header().Set("ETag", `"`+string(file.Hash)+`"`)
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, "", time.Time{}, content)
	return nil
}

func sendCitation(w http.ResponseWriter, r *http.Request, card view.Card, format catalog.Format, mediaType string) error {
	record := card.Record
	record.ID, record.Extra = cmp.Or(record.ID, fmt.Sprintf("work%d", card.ID)), nil
	var text bytes.Buffer
	if err := catalog.Write(r.Context(), &text, []slideseer.Record{record}, format, nil); err != nil {
		return err
	}
	name := path.Base(card.Slug) + path.Ext(r.PathValue("file"))
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(text.Bytes()))
	return nil
}

var hashPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// image sends stored content by its hash, if that is a picture.
func (s *site) image(w http.ResponseWriter, r *http.Request) error {
	if !hashPattern.MatchString(r.PathValue("hash")) {
		return problem.NotFound
	}
	content, err := blobs.Open(r.Context(), s.Library.Runner.Blobs, slideseer.Hash(r.PathValue("hash")))
	if errors.Is(err, fs.ErrNotExist) {
		return problem.NotFound
	} else if err != nil {
		return err
	}
	defer content.Close() //nolint:errcheck // it is only read
	head, err := io.ReadAll(io.LimitReader(content, 16))
	if err != nil {
		return err
	}
	mediaType := http.DetectContentType(head)
	if !view.IsWebImage(mediaType) {
		return problem.NotFound
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Cache-Control", forEver)
	http.ServeContent(w, r, "", time.Time{}, content)
	return nil
}
