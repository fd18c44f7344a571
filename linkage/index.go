package linkage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/slideseer/slideseer"
)

// An Index matches new records, one at a time, against a catalogue that can
// grow. It is safe for concurrent use. Make one with [NewIndex].
//
// It cannot call a [Calibrator], since it has not seen the records to come: set
// [Evidence.Noise] if they are scraped.
type Index struct {
	opts Options
	// decisions are by the ID of the new record.
	decisions map[string][]Decision

	mutex   sync.RWMutex
	records []slideseer.Record
	blocks  Blocks
	decided places
}

// A Hit is a record of an [Index] that may describe the work sought.
type Hit struct {
	// Index counts the records from 0 in the order added.
	Index  int              `json:"index"`
	Record slideseer.Record `json:"record"`
	Comparison
}

// NewIndex returns an index of records. It keeps them, so do not change them
// afterwards.
func NewIndex(ctx context.Context, records []slideseer.Record, opts *Options) (*Index, error) {
	x := &Index{opts: opts.withDefaults(), decisions: map[string][]Decision{}, decided: places{}}
	for _, d := range x.opts.Decisions {
		if d.A == "" || d.B == "" {
			return nil, fmt.Errorf("linkage: %w", d.invalid())
		}
		x.decisions[d.B], x.decided[d.A] = append(x.decisions[d.B], d), absent
	}
	var err error
	if x.blocks, err = newBlocks(x.opts.Blocker); err == nil {
		_, err = addAll(ctx, x.blocks, records, x.opts.Progress)
	}
	if err != nil {
		return nil, fmt.Errorf("linkage: %w", err)
	}
	x.records = slices.Clip(records)
	x.decided.note(records, 0)
	return x, nil
}

var errNoIndex = fmt.Errorf("linkage: %w: the Index was not made by NewIndex", slideseer.ErrInvalid)

// Add adds records, or none of them if it fails.
func (x *Index) Add(ctx context.Context, records ...slideseer.Record) error {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.blocks == nil {
		return errNoIndex
	}
	if err := x.blocks.Add(ctx, records); err != nil {
		return fmt.Errorf("linkage: %w", err)
	}
	x.decided.note(records, len(x.records))
	x.records = append(x.records, records...)
	return nil
}

// Len returns the number of records.
func (x *Index) Len() int {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	return len(x.records)
}

// Match returns the records that may describe the same work as record. If
// [Link] would accept one, it is the first hit and has the verdict [Same]. All
// others are [Doubtful], the best first. No hits mean that the work is new.
func (x *Index) Match(ctx context.Context, record slideseer.Record) ([]Hit, error) {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	if x.blocks == nil {
		return nil, errNoIndex
	}
	result, err := x.link(ctx, record)
	if err != nil {
		return nil, fmt.Errorf("linkage: %w", err)
	}
	slices.SortStableFunc(result.Review, func(p, q Pair) int { return cmp.Compare(q.Score, p.Score) })
	var hits []Hit
	for _, p := range slices.Concat(result.Pairs, result.Review) {
		hits = append(hits, Hit{Index: p.A, Record: x.records[p.A], Comparison: p.Comparison})
	}
	return hits, nil
}

func (x *Index) link(ctx context.Context, record slideseer.Record) (*Result, error) {
	j := &job{Options: x.opts, a: x.records, b: []slideseer.Record{record}, offset: len(x.records)}
	j.Progress = func(slideseer.Progress) {}
	var decided []Pair
	for _, d := range x.decisions[record.ID] {
		if place := x.decided[d.A]; place == repeated {
			return nil, d.invalid()
		} else if place != absent {
			decided = append(decided, Pair{A: place, B: j.offset, Comparison: d.comparison()})
		}
	}
	pairs, err := j.search(ctx, x.blocks)
	if err != nil {
		return nil, err
	}
	return j.resolve(ctx, decided, pairs)
}
