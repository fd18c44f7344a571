// Package slideseer is the model that the other packages of this module
// share: papers, slide decks, transcripts, catalogue records, and the
// alignments between them.
//
// Data flows one way. Package extract turns bytes into a [Document] or a
// [Deck], an algorithm such as package align turns those into a plain result,
// and the host stores and shows it:
//
//	paper, err := extract.Document(ctx, paperFile, nil)
//	deck, err := extract.Deck(ctx, slidesFile, nil)
//	alignment, err := align.Slides(ctx, deck, paper, nil)
//
// The types are plain structs. A host that has its own text, from GROBID or a
// database, fills them itself and links no parser; their Validate methods say
// what was filled in wrongly. They are safe for concurrent reading. Fields may
// be added, so write keyed struct literals.
//
// # Conventions
//
// Indexes start at 0 and a [Span] is half-open; only text meant for people
// counts from 1. A [Box] is in points from the top left of its page, and
// offsets into text are in UTF-8 bytes.
//
// # Storing
//
// [Document], [Deck], [Transcript], [Alignment] and [Timeline] round-trip through
// encoding/json and carry a "format_version". Decoding refuses a version newer
// than this release knows with [ErrVersion].
package slideseer
