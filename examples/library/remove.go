package main

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/library/internal/library"
)

func init() { commands["remove"] = command{"take works down", remove} }

const removeUsage = `-data FOLDER NUMBER...

Readers and harvesters are told that the works are gone. Their files stay in the folder.`

func remove(ctx context.Context, env *cli.Env) error {
	var (
		flags flag.FlagSet
		where libraryFlags
	)
	where.define(&flags)
	args, err := env.Parse(&flags, removeUsage)
	if err != nil {
		return err
	} else if len(args) == 0 {
		return errors.New("name a work by its number (try -h)")
	}
	ids, err := parseIDs(args)
	if err != nil {
		return err
	}
	return where.use(ctx, env, func(lib *library.Library) error {
		for _, id := range ids {
			if err := lib.DB.Remove(ctx, id); err != nil {
				return fmt.Errorf("work %d: %w", id, err)
			}
			fmt.Fprintf(env.Stdout, "removed %5d\n", id)
		}
		return nil
	})
}
