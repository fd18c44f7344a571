// Package render draws pages and slides as images.
//
//	pages, err := render.Open(ctx, file, nil)
//	defer pages.Close()
//	img, err := pages.Page(ctx, 0, 1280)
//
// A PDF is drawn by PDFium, which runs as WebAssembly inside the process and
// needs neither cgo nor an installation. It is compiled on first use, which
// takes some seconds unless [Options.CacheDir] holds the result of an earlier
// process.
//
// An Office file is first turned into a PDF by a [Converter], such as
// [LibreOffice]. Where there is none, [Sketch] draws a deck from the boxes,
// text and pictures of its model. [Slides] chooses between the two.
package render
