package reuse

// The rule by which one sentence is a rewording of another. Its settings were
// tuned on the pairs that internal/eval/reuse scores.
const (
	// The join proposes sentences that share this many terms, with this cosine.
	// The cosine also keeps a short phrase from matching every long sentence
	// that has it.
	leastTerms  = 3
	leastCosine = 4.0 / 7

	// A stop word weighs half of what a term does.
	termWeight, stopWeight = 2, 1
	// A shared word counts in full if it is in order, and otherwise for so many
	// quarters.
	quartersOutOfOrder = 3
	// The shared words must be five ninths of the shorter sentence, taken to be
	// two terms longer than it is: a short one is more easily written twice.
	shareNum, shareDen = 5, 9
	padding            = 2 * termWeight

	// maxAligned is in words. The order of anything longer is not looked at,
	// since that takes quadratic time and its words are evidence enough.
	maxAligned = 128
)

func rewordingRule(joiner Joiner) *wordRule {
	return &wordRule{measure: Cosine, threshold: leastCosine, floor: leastTerms, verify: isRewording, joiner: joiner}
}

// isRewording also returns the part of the two sentences that they share.
func isRewording(a, b wording) (score float64, ok bool) {
	weightA, weightB := weigh(a.inOrder), weigh(b.inOrder)
	enough := func(quarters int) bool { return quarters*shareDen >= 4*shareNum*(min(weightA, weightB)+padding) }
	shared := sharedWeight(a.sorted, b.sorted)
	if !enough(4 * shared) {
		return 0, false
	}
	ordered := shared
	if max(len(a.inOrder), len(b.inOrder)) <= maxAligned {
		ordered = orderedWeight(a.inOrder, b.inOrder)
	}
	quarters := 4*ordered + quartersOutOfOrder*(shared-ordered)
	return float64(quarters) / float64(2*(weightA+weightB)), enough(quarters)
}

func weightOf(word uint32) int {
	if isStop(word) {
		return stopWeight
	}
	return termWeight
}

func weigh(words []uint32) (sum int) {
	for _, w := range words {
		sum += weightOf(w)
	}
	return sum
}

// sharedWeight weighs the words that two sorted bags share.
func sharedWeight(a, b []uint32) (sum int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			sum, a, b = sum+weightOf(a[0]), a[1:], b[1:]
		}
	}
	return sum
}

// orderedWeight weighs the heaviest common subsequence of two sentences.
func orderedWeight(a, b []uint32) int {
	var row [maxAligned]int16 // for the words of a so far, and b up to each word
	for _, x := range a {
		var diagonal, left int16
		weight := int16(weightOf(x))
		for j, y := range b {
			if left = max(left, row[j]); x == y {
				left = max(left, diagonal+weight)
			}
			diagonal, row[j] = row[j], left
		}
	}
	return int(row[len(b)-1])
}
