package catalog

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/bibfield"
	"github.com/slideseer/slideseer/internal/names"
)

// Write writes records in UTF-8 as BibTeX, RIS, CSLJSON, CSV or TSV. Any other
// format is a [slideseer.ErrInvalid].
//
// [Read] returns the same records, provided that their text is valid UTF-8.
// What a format has no place for goes in one more field, named "slideseer",
// which other programs pass over. No cell of a table is a formula to a
// spreadsheet, and no text is a command to LaTeX.
func Write(ctx context.Context, w io.Writer, records []slideseer.Record, format Format) error {
	out := bufio.NewWriter(w)
	var err error
	switch format {
	case BibTeX:
		err = writeEntries(ctx, out, records, "\n", newBibTeXSpeller(), readBibTeX)
	case RIS:
		err = writeEntries(ctx, out, records, "\r\n", spellRIS, readRIS)
	case CSLJSON:
		fmt.Fprint(out, "[\n")
		err = writeEntries(ctx, out, records, ",\n", spellCSL, readCSL)
		fmt.Fprint(out, "\n]\n")
	case CSV:
		err = writeTable(ctx, out, records, ',')
	case TSV:
		err = writeTable(ctx, out, records, '\t')
	default:
		err = fmt.Errorf("%w: cannot write the format %q", slideseer.ErrInvalid, format)
	}
	if err == nil {
		err = out.Flush()
	}
	if err != nil {
		return fmt.Errorf("catalog: %w", err)
	}
	return nil
}

// A speller returns the text of the nth record, with corrections if there are any.
type speller func(r *slideseer.Record, n int, exact string) string

func writeEntries(ctx context.Context, out io.Writer, records []slideseer.Record, between string, spell speller, parse func(*input, *sink) error) error {
	for i := range records {
		text := spell(&records[i], i+1, "")
		var got slideseer.Record
		err := parse(newInput(&newlines{Reader: strings.NewReader(text)}, len(text), math.MaxInt), &sink{
			warn: func(int, string) {},
			emit: func(r slideseer.Record) error { got = r; return ctx.Err() },
		})
		if err != nil {
			return err
		}
		if exact := correct(&got, &records[i]); exact != "" {
			text = spell(&records[i], i+1, exact)
		}
		if i > 0 {
			text = between + text
		}
		if _, err := io.WriteString(out, text); err != nil {
			return err
		}
	}
	return nil
}

// fields lists what a record holds under the names of [builder.set], each name
// once and each value tidied as a reader would.
func fields(r *slideseer.Record) []slideseer.Field {
	var list []slideseer.Field
	places := map[string]int{}
	add := func(name, value string) {
		if value = bibfield.Lines(strings.ToValidUTF8(value, "\ufffd")); value == "" {
			return
		}
		if place, ok := places[name]; ok {
			list[place].Value += "; " + value
			return
		}
		places[name] = len(list)
		list = append(list, slideseer.Field{Name: name, Value: value})
	}
	add("title", bibfield.Line(r.Title))
	add("authors", names.FormatList(r.Authors))
	if r.Year != 0 {
		add("year", strconv.Itoa(r.Year))
	}
	for _, name := range []string{"venue", "volume", "issue", "pages", "doi"} {
		add(name, bibfield.Line(*textField(r, name)))
	}
	for _, id := range r.Identifiers {
		if slices.Contains(schemes, id.Scheme) {
			add(id.Scheme, id.Value)
		} else {
			add("identifier", id.Scheme+":"+id.Value)
		}
	}
	add("url", strings.Join(r.URLs, " "))
	add("abstract", r.Abstract)
	add("language", r.Language)
	add("licence", r.Licence)
	for _, field := range r.Extra {
		name := fieldName(field.Name)
		if name == "" || textField(r, name) != nil || slices.Contains(reserved, name) {
			name = strings.TrimSuffix("other-"+name, "-")
		}
		add(name, field.Value)
	}
	return list
}

// reserved are the names, besides those of [textField], that an extra field
// cannot be written under.
var reserved = []string{"authors", "author", "year", "url", "crossref", "xdata", "custom", "items", exactField}
