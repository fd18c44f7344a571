// Package folder finds the works among files as people keep them: a folder for
// each work, or many works in one folder under matching names.
package folder

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/extract/catalog"
)

// A Group is the files of one work, by their paths.
type Group struct {
	// Name is the work's folder, or the path that its files' names share.
	Name  string
	Files []string
	// Record is from a catalogue beside the files or in a folder above them, if one
	// has an entry whose ID is the name of the files or of their own folder.
	Record slideseer.Record
}

// Scan returns the works in a file system, in the order of their names with
// numbers compared by value. A catalogue or a folder that cannot be read is a warning.
func Scan(ctx context.Context, fsys fs.FS, catalogs *catalog.Options) ([]Group, []slideseer.Warning, error) {
	s := scanner{fsys: fsys, catalogs: catalogs, order: collate.New(language.Und, collate.Numeric, collate.Loose)}
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, nil, err
	}
	s.scan(ctx, ".", entries, map[string]slideseer.Record{})
	return s.groups, s.warnings, ctx.Err()
}

type scanner struct {
	fsys     fs.FS
	catalogs *catalog.Options
	order    *collate.Collator
	groups   []Group
	warnings []slideseer.Warning
}

// scan reads one folder and those below it. The records are by ID, in lower case.
func (s *scanner) scan(ctx context.Context, dir string, entries []fs.DirEntry, records map[string]slideseer.Record) {
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return s.order.CompareString(a.Name(), b.Name()) })
	var files, folders []string
	var own []slideseer.Record
	for _, entry := range entries {
		switch name := path.Join(dir, entry.Name()); {
		case isClutter(entry.Name()):
		case entry.IsDir():
			folders = append(folders, name)
		case isCatalog(name):
			own = append(own, s.readCatalog(ctx, name)...)
		case RoleOf(name) != None:
			files = append(files, name)
		}
	}
	if len(own) > 0 {
		records = maps.Clone(records)
		for _, r := range own {
			records[strings.ToLower(r.ID)] = r
		}
	}
	groups := group(dir, files)
	for _, g := range groups {
		record, ok := records[strings.ToLower(path.Base(g.Name))]
		if !ok && len(groups) == 1 {
			if record, ok = records[strings.ToLower(path.Base(dir))]; !ok && len(own) == 1 {
				record = own[0]
			}
		}
		g.Record = record
		s.groups = append(s.groups, g)
	}
	for _, folder := range folders {
		if entries, err := fs.ReadDir(s.fsys, folder); err != nil {
			s.warn(folder, err.Error())
		} else if ctx.Err() == nil {
			s.scan(ctx, folder, entries, records)
		}
	}
}

func (s *scanner) warn(place, message string) {
	s.warnings = append(s.warnings, slideseer.Warning{Place: place, Message: message})
}

func (s *scanner) readCatalog(ctx context.Context, name string) []slideseer.Record {
	file, err := s.fsys.Open(name)
	if err != nil {
		s.warn(name, err.Error())
		return nil
	}
	defer file.Close() //nolint:errcheck // it is only read
	read, err := catalog.Read(ctx, file, s.catalogs)
	if err != nil {
		s.warn(name, "not used as a catalogue: "+err.Error())
		return nil
	}
	for _, w := range read.Warnings {
		s.warn(name, w.String())
	}
	return read.Records
}

// group divides the files of one folder into works. Files whose names differ only
// in their extensions and in words such as "slides" belong together. If the
// folder holds no more than a paper, a deck and a talk, it is one work whatever
// they are called.
func group(dir string, files []string) []Group {
	var groups []Group
	at := make(map[string]int)
	claims := make(map[Role]int) // how many groups have a file in each role
	for _, file := range files {
		stem := stemOf(file)
		i, ok := at[strings.ToLower(stem)]
		if !ok {
			i, groups = len(groups), append(groups, Group{Name: path.Join(dir, stem)})
			at[strings.ToLower(stem)] = i
		}
		if role := RoleOf(file); !slices.ContainsFunc(groups[i].Files, func(f string) bool { return RoleOf(f) == role }) {
			claims[role]++
		}
		groups[i].Files = append(groups[i].Files, file)
	}
	texts := claims[Paper] + claims[Deck] + claims[Either]
	single := max(claims[Paper], claims[Deck], claims[Either], claims[Captions], claims[Recording]) <= 1 && texts <= 2
	if single && len(groups) > 1 {
		groups = []Group{{Name: dir, Files: files}}
	}
	return slices.DeleteFunc(groups, func(g Group) bool {
		return !slices.ContainsFunc(g.Files, func(f string) bool { return RoleOf(f) != Recording })
	})
}
