package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/library"
)

func init() {
	commands["refresh"] = command{"read, draw and align works again, keeping their corrections", refresh}
}

const refreshUsage = `-data FOLDER [flags] [NUMBER...]

Runs every step again on some works or, by default, on all: after an upgrade, or to turn
sketches into real slides once LibreOffice is installed.`

func refresh(ctx context.Context, env *cli.Env) error {
	var (
		flags flag.FlagSet
		where libraryFlags
		out   = newReport(env, &flags)
	)
	where.define(&flags)
	args, err := env.Parse(&flags, refreshUsage)
	if err != nil {
		return err
	}
	ids, err := parseIDs(args)
	if err != nil {
		return err
	}
	return where.use(ctx, env, func(lib *library.Library) error {
		if len(ids) == 0 {
			for w, err := range lib.DB.All(ctx, database.Filter{Holding: database.HasAny}) {
				if err != nil {
					return err
				}
				ids = append(ids, w.ID)
			}
		}
		for _, id := range ids {
			w, outcome, err := lib.Refresh(ctx, id)
			if err != nil && ctx.Err() != nil {
				break
			}
			source := fmt.Sprintf("work %d", id)
			out.add(source, w, outcome, err)
			out.warn(ctx, lib, source, w, outcome)
		}
		return out.finish(ctx)
	})
}
