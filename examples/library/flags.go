package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strconv"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/internal/images"
	"github.com/slideseer/slideseer/examples/library/internal/library"
	"github.com/slideseer/slideseer/extract/catalog"
	"github.com/slideseer/slideseer/extract/render"
)

// libraryFlags say which library a command works on.
type libraryFlags struct {
	dir    string
	sketch bool
	// create lets the command start a library where there is none.
	create bool
}

func (f *libraryFlags) define(flags *flag.FlagSet) {
	flags.StringVar(&f.dir, "data", "", "the library's `folder`")
	flags.BoolVar(&f.sketch, "sketch", false, "sketch Office files' slides, though LibreOffice is installed")
}

// use opens the library, which shows its progress, for the length of a job.
func (f *libraryFlags) use(ctx context.Context, env *cli.Env, job func(*library.Library) error) error {
	if f.dir == "" {
		return errors.New("name the library's folder with -data")
	} else if !f.create && !library.Exists(f.dir) {
		return fmt.Errorf("there is no library in %s", f.dir)
	}
	opts := &library.Options{CacheDir: images.CacheDir()}
	if !f.sketch {
		opts.Converter = &render.LibreOffice{}
	}
	lib, err := library.Open(ctx, f.dir, opts)
	if err != nil {
		return err
	}
	return errors.Join(job(lib.WithProgress(env.Progress)), lib.Close())
}

// encodingFlag is the encoding of text files, by name and as catalogues take it.
type encodingFlag struct {
	name     string
	catalogs catalog.Options
}

func (f *encodingFlag) define(flags *flag.FlagSet) {
	flags.Func("encoding", "the encoding of text files, by `name`, such as windows-1252 (default UTF-8)", func(name string) (err error) {
		if f.catalogs.Encoding, err = htmlindex.Get(name); err != nil {
			return errors.New("no such encoding")
		}
		f.name = name
		return nil
	})
}

// parseIDs reads the numbers of works.
func parseIDs(args []string) ([]int64, error) {
	ids := make([]int64, len(args))
	for i, arg := range args {
		var err error
		if ids[i], err = strconv.ParseInt(arg, 10, 64); err != nil {
			return nil, fmt.Errorf("%q is not the number of a work", arg)
		}
	}
	return ids, nil
}

// parseFlagsOnly is [cli.Env.Parse] for a command that takes no operands.
func parseFlagsOnly(env *cli.Env, flags *flag.FlagSet, usage string) error {
	operands, err := env.Parse(flags, usage)
	if len(operands) > 0 {
		return fmt.Errorf("%q is not a flag (try -h)", operands[0])
	}
	return err
}
