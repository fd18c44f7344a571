package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/discover"
	"github.com/slideseer/slideseer/discover/web"
	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/library"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
)

func init() {
	commands["find"] = command{"seek the missing papers and slides on the web", find}
}

const findUsage = `-data FOLDER [flags]

Seeks what each work lacks at its record's own addresses and its DOI, then through the
SearXNG that you name, and Brave if BRAVE_API_KEY is set. With neither, or with -open, it
asks OpenAlex and Zenodo, with OPENALEX_API_KEY and ZENODO_TOKEN if they are set. It obeys
robots.txt, and asks nothing twice, so it can be stopped and run again.`

// findsAtOnce is how many works are sought at once. They mostly wait for the network.
const findsAtOnce = 8

func find(ctx context.Context, env *cli.Env) error {
	var (
		flags   flag.FlagSet
		where   libraryFlags
		network web.Options
		opts    discover.Options
		out     = newReport(env, &flags)
		searxng = flags.String("searxng", "", "the `URL` of a SearXNG instance that has JSON switched on")
		open    = flags.Bool("open", false, "ask OpenAlex and Zenodo too, before any other searcher")
	)
	where.define(&flags)
	flags.BoolVar(&network.AllowPrivate, "allow-private", false, "download from private and loopback addresses too")
	flags.DurationVar(&network.Delay, "delay", time.Second, "the `pause` between requests to one site")
	flags.StringVar(&network.Contact, "contact", "", "your `email` address, which sites are told")
	flags.DurationVar(&opts.MaxAge, "max-age", 0, "ask again what was asked longer ago than this `age`, such as 720h (default: never)")
	if err := parseFlagsOnly(env, &flags, findUsage); err != nil {
		return err
	}
	network.Delay = cmp.Or(network.Delay, -1) // to the client, zero is the default
	client, err := web.NewClient(&network)
	if err != nil {
		return err
	}
	brave := os.Getenv("BRAVE_API_KEY")
	if *open || *searxng == "" && brave == "" {
		opts.Searchers = append(opts.Searchers,
			web.OpenAlex{Client: client, Key: os.Getenv("OPENALEX_API_KEY")},
			web.Zenodo{Client: client, Key: os.Getenv("ZENODO_TOKEN")})
	}
	if *searxng != "" {
		opts.Searchers = append(opts.Searchers, web.SearXNG{Client: client, URL: *searxng, Delay: network.Delay})
	}
	if brave != "" {
		opts.Searchers = append(opts.Searchers, web.Brave{Client: client, Key: brave})
	}
	return where.use(ctx, env, func(lib *library.Library) error {
		finder, err := lib.Runner.NewFinder(client, opts)
		if err != nil {
			return err
		}
		return findAll(ctx, lib.WithProgress(nil), finder, out)
	})
}

func findAll(ctx context.Context, lib *library.Library, finder *discover.Finder, out *report) error {
	lacking := database.Filter{Holding: database.LacksAFile}
	total, err := lib.DB.Count(ctx, lacking)
	if err != nil {
		return err
	}
	var (
		seeking  errgroup.Group
		printing sync.Mutex
		done     int
	)
	seeking.SetLimit(findsAtOnce)
	for w, err := range lib.DB.All(ctx, lacking) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return errors.Join(err, seeking.Wait())
		}
		seeking.Go(func() error {
			found, outcome, err := lib.Find(ctx, finder, &w)
			printing.Lock()
			defer printing.Unlock()
			source := fmt.Sprintf("work %d", w.ID)
			if errors.Is(err, steps.ErrUndecided) && outcome == library.Updated {
				out.add(source, found, outcome, nil)
			}
			if ctx.Err() == nil {
				out.add(source, found, outcome, err)
			}
			done++
			out.env.Progress(slideseer.Progress{Stage: "seeking", Done: done, Total: total})
			return nil
		})
	}
	return errors.Join(seeking.Wait(), out.finish(ctx))
}
