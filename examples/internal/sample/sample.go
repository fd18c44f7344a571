// Package sample holds a short paper and its talk, written for this project, on
// which the examples run when they are given no files.
//
// The paper has two columns, a figure and a table. Of the talk's eleven slides,
// the outline, the puzzle and the thanks have no counterpart in it.
// source/build.sh rebuilds both files from their sources.
package sample

import _ "embed" // for the two files

// Paper is the paper as a PDF file.
//
//go:embed paper.pdf
var Paper string

// Slides is the talk as a PPTX file.
//
//go:embed slides.pptx
var Slides string
