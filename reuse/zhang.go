package reuse

import (
	"cmp"
	"context"
	"iter"

	"github.com/slideseer/slideseer"
)

// zhangThreshold is the paper's, for sentences and tables alike.
const zhangThreshold = 0.6

// ZhangSentences is the [Kind] for sentences by the method of Zhang, Xiao,
// Watanabe and Ishikawa, and the baseline. It takes every sentence of five
// words or more, with no stems and no stop list. Two match by the Jaccard
// similarity of their bags of words, and groups are connected components.
type ZhangSentences struct {
	// Threshold is the least similarity. Zero means the paper's 0.6.
	Threshold float64
	// Joiner finds the pairs. Nil means the paper's [PPJoin].
	Joiner Joiner
}

// Info implements [Kind].
func (ZhangSentences) Info() KindInfo { return zhangInfo(sentenceKind) }

// Extract implements [Kind].
func (ZhangSentences) Extract(ctx context.Context, file File, _ int) ([]Item, []slideseer.Warning, error) {
	passages := passagesOf(file, func(r slideseer.Role) bool { return !isTable(r) && r != slideseer.RoleFigure })
	items, err := textReader{sentenceKind, bySentence, plainWords}.read(ctx, passages)
	return items, nil, err
}

// NewMatcher implements [Kind].
func (z ZhangSentences) NewMatcher() Matcher { return zhangRule(z.Threshold, z.Joiner).newMatcher() }

// Links implements [Linker].
func (z ZhangSentences) Links(ctx context.Context, features [][]byte, workers int) iter.Seq2[Link, error] {
	return zhangRule(z.Threshold, z.Joiner).links(ctx, features, workers)
}

// ZhangTables is [ZhangSentences] for tables, whose cells make one sentence.
type ZhangTables struct {
	// Threshold and Joiner are as for [ZhangSentences].
	Threshold float64
	Joiner    Joiner
}

// Info implements [Kind].
func (ZhangTables) Info() KindInfo { return zhangInfo(tableKind) }

// Extract implements [Kind].
func (ZhangTables) Extract(ctx context.Context, file File, _ int) ([]Item, []slideseer.Warning, error) {
	items, err := textReader{tableKind, whole, plainWords}.read(ctx, passagesOf(file, isTable))
	return items, nil, err
}

// NewMatcher implements [Kind].
func (z ZhangTables) NewMatcher() Matcher { return zhangRule(z.Threshold, z.Joiner).newMatcher() }

// Links implements [Linker].
func (z ZhangTables) Links(ctx context.Context, features [][]byte, workers int) iter.Seq2[Link, error] {
	return zhangRule(z.Threshold, z.Joiner).links(ctx, features, workers)
}

func zhangInfo(name string) KindInfo {
	return KindInfo{Name: name, Version: textVersion("zhang-1", plainWords), Reach: -1}
}

func zhangRule(threshold float64, joiner Joiner) *wordRule {
	if joiner == nil {
		joiner = PPJoin{}
	}
	return &wordRule{measure: Jaccard, threshold: cmp.Or(threshold, zhangThreshold), bags: true, joiner: joiner}
}
