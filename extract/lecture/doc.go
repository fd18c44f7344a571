// Package lecture makes a back-of-the-book index of a course from its
// transcripts: the terms that it teaches, and the moment at which each is
// explained.
//
//	index, err := lecture.BuildIndex(ctx, []lecture.Lecture{
//		{Title: "Finite automata", Transcript: first},
//		{Title: "Parsing", Transcript: second, Deck: slides},
//	}, nil)
//
// It needs no training on the course, and no network. [DocumentPhrases] and
// [DeckPhrases] give the key phrases of one paper or deck.
//
// A [Scorer] picks each lecture's key phrases. The default is [Indexer].
// [TFIDF], [DocumentBoost] and [PhraseBoost] are the methods of Andrew Lamb,
// Jose Hernandez, Jeffrey Ullman and Andreas Paepcke, "Computing Pointers Into
// Instructional Videos". Whichever is used, BuildIndex folds the variants of a
// phrase together and finds the lecture and the moment that introduce it.
//
// Everything here is safe for concurrent use.
package lecture
