package discover

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/slideseer/slideseer"
)

// try downloads a lead and gives it its verdict, unless it is a deck: that is
// judged once the paper has been sought.
func (h *hunt) try(ctx context.Context, l *lead) error {
	l.tried = true
	h.downloads++
	d, date, err := h.memo.fetch(ctx, h.fetcher, l.URL)
	var content slideseer.Content
	if err == nil && !isPage(d.Data) {
		content, err = h.readFile(ctx, d.Data)
	}
	if fatal := fatal(ctx, err); fatal != nil {
		return fatal
	}
	h.restOn(date)
	if err != nil {
		l.Verdict, l.Reason, l.err = verdictOn(err), err.Error(), fmt.Errorf("%s: %w", l.URL, err)
		h.forbidden = h.forbidden || l.Verdict == Disallowed
		return nil
	}

	file := &File{URL: l.URL, Hash: slideseer.HashOf(d.Data), Data: d.Data}
	if content.Document != nil {
		file.Format = content.Document.Source.Format
	} else if content.Deck != nil {
		file.Format = content.Deck.Source.Format
	}
	switch {
	case content == slideseer.Content{}:
		return h.follow(ctx, l, d)
	case file.Format == slideseer.FormatText || file.Format == slideseer.FormatMarkdown:
		l.Verdict, l.Reason = Rejected, "it is plain text"
	case h.opts.Method == BySnippet:
		h.takeOnTrust(l, file, content)
	case content.Document != nil:
		h.judgeDocument(l, file, content.Document)
	default:
		l.file, l.slides = file, content.Deck
		l.Reason = "another deck was accepted first"
		h.aside = append(h.aside, l)
	}
	return nil
}

// fileErrors are the ways in which a file is of no use however often it is read.
var fileErrors = []error{
	slideseer.ErrUnknownFormat, slideseer.ErrEncrypted, slideseer.ErrNoText, slideseer.ErrGarbled,
	slideseer.ErrTruncated, slideseer.ErrCorrupt, slideseer.ErrLimit, slideseer.ErrEncoding,
}

func verdictOn(err error) Verdict {
	switch {
	case errors.Is(err, ErrNotFound):
		return Missing
	case errors.Is(err, ErrDisallowed):
		return Disallowed
	case slices.ContainsFunc(fileErrors, func(target error) bool { return errors.Is(err, target) }):
		return Rejected
	}
	return Failed
}

func (h *hunt) readFile(ctx context.Context, data []byte) (slideseer.Content, error) {
	select {
	case h.readers <- struct{}{}:
		defer func() { <-h.readers }()
	case <-ctx.Done():
		return slideseer.Content{}, ctx.Err()
	}
	return h.read(ctx, bytes.NewReader(data))
}

// follow takes the one step from a landing page to the files that it links to.
func (h *hunt) follow(ctx context.Context, l *lead, d Download) error {
	l.Verdict, l.Reason = Rejected, "it is a web page, and not a file"
	if l.Page != "" || h.opts.Method == BySnippet {
		return nil
	}
	p := parsePage(d.Data, d.MediaType, cmp.Or(d.URL, l.URL))
	leads := map[Kind][]*lead{}
	for _, kind := range []Kind{KindDocument, KindDeck} {
		for _, address := range p.linksTo(h.work, kind, l.Source == fromRecord) {
			leads[kind] = append(leads[kind], h.meet(address, l.Source, l.URL))
		}
	}
	if len(leads) == 0 {
		l.Reason = "it is a web page with no link to the work's files"
		return nil
	}
	l.Verdict, l.Reason = Followed, "it is a landing page"
	h.aside = append(h.aside, leads[KindDeck]...)
	if h.kind == KindDeck && len(leads[KindDeck]) == 0 {
		// A repository's page for a talk offers its PDF as it would a paper.
		return h.tryAll(ctx, leads[KindDocument][:1])
	}
	return h.tryAll(ctx, leads[h.kind])
}

func (h *hunt) judgeDocument(l *lead, file *File, doc *slideseer.Document) {
	if h.decide(l, KindDocument, file, h.work.judgePaper(doc)) {
		// The paper may turn up late, while the deck is sought.
		h.paper, h.result.DocumentStatus, h.result.failures = doc, Found, nil
	}
}

func (h *hunt) judgeDeck(ctx context.Context, l *lead) error {
	j, err := h.work.judgeTalk(ctx, l.slides, h.paper)
	if err != nil {
		j = judgement{reason: err.Error()}
	}
	if h.decide(l, KindDeck, l.file, j) || h.paper != nil {
		l.file, l.slides = nil, nil
	}
	return ctx.Err()
}

// takeOnTrust accepts a readable file as the kind that its format stands for.
func (h *hunt) takeOnTrust(l *lead, file *File, content slideseer.Content) {
	trusted := judgement{accept: true, reason: "it is readable, and its snippet or the record vouches for it"}
	switch isPDF := file.Format == slideseer.FormatPDF; {
	case isPDF && h.kind == KindDocument:
		h.decide(l, KindDocument, file, trusted)
	case !isPDF && content.Deck != nil:
		h.decide(l, KindDeck, file, trusted)
	default:
		l.Verdict, l.Reason = Rejected, "the rule takes papers as PDF, and decks in other formats"
	}
}

// decide gives a lead its verdict, and reports whether its file is now the result's.
func (h *hunt) decide(l *lead, kind Kind, file *File, j judgement) bool {
	l.Verdict, l.Reason = Rejected, j.reason
	earlier := h.accepted[kind]
	switch {
	case !j.accept:
		return false
	case earlier != nil && (j.doubt || !earlier.doubt):
		l.Reason += ", but another was accepted first"
		return false
	case earlier != nil:
		earlier.Verdict = Rejected
		earlier.Reason += ", but a surer one was found"
	}
	h.accepted[kind], l.Verdict, l.doubt, file.NamesAuthors = l, Accepted, j.doubt, j.namesAuthors
	if kind == KindDocument {
		h.result.Document = file
	} else {
		h.result.Deck = file
	}
	return true
}
