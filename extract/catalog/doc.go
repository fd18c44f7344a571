// Package catalog reads and writes catalogues of scholarly works.
//
// [Read] tells the format by the content, and returns every record:
//
//	library, err := catalog.Read(ctx, file, nil)
//
// A [Reader] yields the records one at a time, for a file as large as DBLP's.
// Both read DBLP XML, OAI-PMH replies in Dublin Core, BibTeX and BibLaTeX, RIS,
// CSL-JSON, CSV and TSV, gzipped or not. A record that cannot be read becomes a
// warning with its line, and the rest are read.
//
// [Write] and [WriteSeq] write the last five formats, so that they read back equal.
package catalog
