// Package slidegen drafts a talk from a paper, and writes any deck as PowerPoint
// or as Marp Markdown.
//
//	draft, err := slidegen.Generate(ctx, paper, &slidegen.Options{Slides: 15})
//	written, err := slidegen.WritePPTX(ctx, file, draft.Deck, nil)
//
// A draft has a title slide, an outline, the paper's sections as key phrases
// with their sentences, its figures and tables, and a conclusion. It needs no
// network or language model and invents nothing: each bullet is a sentence of
// the paper with words left out. It comes with its [slideseer.Alignment], so it
// works wherever a real deck does.
//
// A [Scorer] chooses the sentences. [Trained] is the default, and [Nerkar] the
// published baseline.
package slidegen
