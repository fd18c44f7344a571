package main

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/examples/library/internal/library"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
)

func init() {
	commands["collect"] = command{"take in the finished works that a harvest left in a bucket", collect}
}

const collectUsage = `-data FOLDER [flags] BUCKET

Copies the works that were published in a bucket, which is a folder, without extracting or
aligning them again. It can be stopped and run again.`

func collect(ctx context.Context, env *cli.Env) error {
	var (
		flags flag.FlagSet
		where = libraryFlags{create: true}
		out   = newReport(env, &flags)
	)
	where.define(&flags)
	paths, err := env.Parse(&flags, collectUsage)
	if err != nil {
		return err
	} else if len(paths) != 1 {
		return errors.New("name one bucket (try -h)")
	}
	return where.use(ctx, env, func(lib *library.Library) error { return collectFrom(ctx, lib, blobs.Folder(paths[0]), out) })
}

// collectFrom commits every work that is published in a store.
func collectFrom(ctx context.Context, lib *library.Library, bucket blobs.Store, out *report) error {
	done := 0
	for key, err := range steps.Published(ctx, bucket) {
		if err != nil {
			return fmt.Errorf("listing the bucket: %w", err)
		}
		w, outcome, err := lib.Collect(ctx, bucket, key)
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		out.add(key, w, outcome, err)
		done++
		out.env.Progress(slideseer.Progress{Stage: "collecting", Done: done})
	}
	if done == 0 {
		return errors.New("the bucket has no finished works")
	}
	return out.finish(ctx)
}
