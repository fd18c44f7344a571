package library

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
	"github.com/slideseer/slideseer/linkage"
)

// sameWork returns the work that m is more of, or nil if m is new. The two must
// share a file or be described alike, and must not differ in a file: a second talk
// on one paper is a work of its own.
func (l *Library) sameWork(ctx context.Context, m steps.Manifest) (*database.Work, error) {
	sharing, err := l.DB.WithFiles(ctx, m)
	if err != nil {
		return nil, err
	}
	var partly *database.Work
	for _, w := range sharing {
		if !compatible(w.Manifest, m) {
			continue
		}
		if joined := absorb(w.Manifest, m); filesOf(joined) == filesOf(w.Manifest) {
			return &w, nil
		}
		partly = cmp.Or(partly, &w)
	}
	if partly != nil {
		return partly, nil
	}

	resembling, err := l.DB.Resembling(ctx, m.Record)
	if err != nil {
		return nil, err
	}
	for _, w := range resembling {
		if !compatible(w.Manifest, m) {
			continue
		}
		comparison, err := linkage.Compare(ctx, w.Record, m.Record, nil)
		if err != nil {
			return nil, err
		}
		sameEntry := w.Record.ID != "" && w.Record.ID == m.Record.ID && w.Record.Title == m.Record.Title
		if comparison.Verdict == linkage.Same || sameEntry {
			return &w, nil
		}
	}
	return nil, nil
}

// filesOf returns the hashes of the files that the authors of a work made.
func filesOf(m steps.Manifest) [3]slideseer.Hash {
	if m.Deck.Generated() {
		m.Deck = steps.Deck{}
	}
	return [...]slideseer.Hash{m.Paper.File.Hash, m.Deck.File.Hash, m.Talk.File.Hash}
}

func compatible(a, b steps.Manifest) bool {
	theirs := filesOf(b)
	for i, ours := range filesOf(a) {
		if ours != "" && theirs[i] != "" && ours != theirs[i] {
			return false
		}
	}
	return true
}

// absorb fills the gaps in held from a compatible manifest. A generated deck is
// a gap to a real one.
func absorb(held, more steps.Manifest) steps.Manifest {
	offered := more
	if held.Paper.File.Present() {
		more.Paper = steps.Paper{}
	}
	if held.Deck.File.Present() && (!held.Deck.Generated() || more.Deck.Generated()) {
		more.Deck = steps.Deck{}
	}
	if held.Talk.File.Present() {
		more.Talk = steps.Talk{Recording: more.Talk.Recording}
	}
	if held.Talk.Recording != (steps.File{}) {
		more.Talk.Recording = steps.File{}
	}
	joined := replace(held, more)
	// A work that comes whole, of which one file was held, needs no aligning again.
	if joined.Links == "" && len(joined.Pins) == 0 && joined.Paper.Text == offered.Paper.Text && joined.Deck.Text == offered.Deck.Text {
		joined.Links, joined.Pins = offered.Links, offered.Pins
	}
	joined.Record = mergeRecords(held.Record, more.Record)
	return joined
}

// replace gives held each file that more has, and drops what was made from those
// that they replace.
func replace(held, more steps.Manifest) steps.Manifest {
	newPaper := more.Paper.File.Present() && more.Paper.File.Hash != held.Paper.File.Hash
	newDeck := more.Deck.File.Present() && more.Deck.File.Hash != held.Deck.File.Hash
	newTalk := more.Talk.File.Present() && more.Talk.File.Hash != held.Talk.File.Hash
	recording := cmp.Or(more.Talk.Recording, held.Talk.Recording)
	if held.Deck.Generated() && (newPaper || newDeck) {
		held.Deck, held.Pins = steps.Deck{}, nil
	}
	if newPaper {
		held.Paper, held.Links = more.Paper, ""
	}
	if newDeck {
		held.Deck, held.Links, held.Talk.Timeline = more.Deck, "", ""
	}
	if newTalk {
		held.Talk = more.Talk
		if !newDeck {
			held.Talk.Timeline = ""
		}
	}
	if newPaper && newDeck && len(held.Pins) == 0 {
		held.Links, held.Pins = more.Links, more.Pins
	}
	held.Talk.Recording = recording
	held.Record = overwrite(held.Record, more.Record)
	return held
}

// overwrite gives held the fields of more that an editor can type.
func overwrite(held, more slideseer.Record) slideseer.Record {
	held.Title, held.Venue = cmp.Or(more.Title, held.Title), cmp.Or(more.Venue, held.Venue)
	held.Year, held.DOI = cmp.Or(more.Year, held.Year), cmp.Or(more.DOI, held.DOI)
	if len(more.Authors) > 0 {
		held.Authors = more.Authors
	}
	return held
}

// mergeRecords trusts the record that the library holds, unless that has no year
// and the other has one: then it was most likely read off a file's first page.
func mergeRecords(held, more slideseer.Record) slideseer.Record {
	if sameJSON(held, more) {
		return held
	}
	first, second := held, more
	if held.Year == 0 && more.Year != 0 {
		first, second = more, held
	}
	merged := linkage.Merge(linkage.Member{Source: "first", Record: first}, linkage.Member{Source: "second", Record: second}).Record
	if second.Year == 0 && first.Year != 0 && len(first.Authors) > 0 { // a page's "authors" may be its affiliations too
		merged.Title, merged.Authors = cmp.Or(first.Title, merged.Title), first.Authors
	}
	return merged
}

// sameJSON reports whether two values would be stored alike.
func sameJSON[T any](a, b T) bool {
	first, errA := json.Marshal(a)
	second, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}
