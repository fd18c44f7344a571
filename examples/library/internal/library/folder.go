package library

import (
	"context"
	"iter"
	"runtime"
	"sync"

	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/folder"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
)

// A Result is what became of one group of files. It has a Work or an Err.
type Result struct {
	Group   folder.Group
	Work    *database.Work
	Outcome Outcome
	// Spare are the files that were not used, because others had their roles.
	Spare []string
	Err   error
}

// GroupOptions are the options of [Library.AddGroups].
type GroupOptions struct {
	// Generate drafts a deck for each paper that has none.
	Generate bool
	// Encoding is as in [steps.File].
	Encoding string
}

// AddGroups is [Library.Add] for many works, of which a bad one does not stop the
// rest. Their steps run on all cores, and they are committed and yielded in order.
// It stops early if ctx ends.
func (l *Library) AddGroups(ctx context.Context, groups []folder.Group, open folder.Opener, opts GroupOptions) iter.Seq[Result] {
	type finished struct {
		Result
		manifest steps.Manifest
	}
	return func(yield func(Result) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		quiet := l.WithProgress(nil) // several works at once have no one stage
		start := func(g folder.Group) <-chan finished {
			done := make(chan finished, 1)
			running.Go(func() {
				m, spare, err := g.Manifest(ctx, open, &quiet.Runner, opts.Encoding)
				if err == nil {
					m, err = quiet.finish(ctx, m, opts.Generate)
				}
				done <- finished{Result{Group: g, Spare: spare, Err: err}, m}
			})
			return done
		}

		var started []<-chan finished
		for i, g := range groups {
			for len(started) < min(i+runtime.GOMAXPROCS(0), len(groups)) {
				started = append(started, start(groups[len(started)]))
			}
			l.report("adding "+g.Name, i+1, len(groups))
			next := <-started[i]
			if next.Err == nil {
				next.Work, next.Outcome, next.Err = quiet.Commit(ctx, next.manifest)
			}
			if next.Err != nil && ctx.Err() != nil || !yield(next.Result) {
				return
			}
		}
	}
}
