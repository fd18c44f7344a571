package align

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

// searchPaths returns the highest sum of any path, by trying them all.
func searchPaths(gains textsim.Matrix, last, back int) float64 {
	if len(gains) == 0 {
		return 0
	}
	best := searchPaths(gains[1:], last, back)
	for j, gain := range gains[0] {
		if gain > 0 && j > last-back {
			best = max(best, gain+searchPaths(gains[1:], j, back))
		}
	}
	return best
}

func TestBestPathAgreesWithExhaustiveSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		gains, back := textsim.NewMatrix(1+random.IntN(5), 1+random.IntN(6)), random.IntN(4)
		for _, row := range gains {
			for j := range row {
				row[j] = max(float64(random.IntN(8)-2), 0) // with zeros and ties
			}
		}
		path, err := bestPath(t.Context(), gains, back)
		require.NoError(t, err)
		sum, last := 0.0, none
		for i, j := range path {
			if j != none {
				require.Greater(t, j, last-back)
				sum, last = sum+gains[i][j], j
			}
		}
		require.Equal(t, searchPaths(gains, none, back), sum, "%v, back %d", gains, back)
	}
}

func searchOccurrences(from occurrence, words [][]occurrence) float64 {
	if len(words) == 0 {
		return 0
	}
	best := math.Inf(-1)
	for _, to := range words[0] {
		best = max(best, transition(from, to)+searchOccurrences(to, words[1:]))
	}
	return best
}

func TestDecomposeAgreesWithExhaustiveSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		words := make([][]occurrence, 1+random.IntN(5))
		for w := range words {
			for _, at := range slices.Sorted(slices.Values(random.Perm(45)[:1+random.IntN(4)])) {
				words[w] = append(words[w], occurrence{word: int32(at), sentence: int32(at / 3)})
			}
		}
		path, err := decompose(t.Context(), words)
		require.NoError(t, err)
		got, want := 0.0, math.Inf(-1)
		for w := 1; w < len(path); w++ {
			require.Contains(t, words[w], path[w])
			got += transition(path[w-1], path[w])
		}
		for _, first := range words[0] {
			want = max(want, searchOccurrences(first, words[1:]))
		}
		require.InDelta(t, want, got, 1e-9)
	}
}

func TestFittestSpan(t *testing.T) {
	span := func(start, end int) slideseer.Span { return slideseer.Span{Start: start, End: end} }
	assert.Equal(t, span(1, 3), fittestSpan([]float64{0, 0.5, 0.4, 0, 0, 0.1}, none, none), "two good neighbours beat one")
	assert.Zero(t, fittestSpan([]float64{0, 0}, none, none))

	twins := []float64{0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0.43}
	assert.Equal(t, span(0, 1), fittestSpan(twins, none, none))
	assert.Equal(t, span(9, 10), fittestSpan(twins, 8, 9), "going back is a detour")
	assert.Equal(t, penaltyNewThread, orderPenalty(8, span(0, 1), 1))
}

func TestHighest(t *testing.T) {
	assert.Equal(t, []int{3, 1, 4}, highest([]float64{0, 2, 1, 5, 2}, 3))
	assert.Equal(t, []int{1}, highest([]float64{0, 2, -1}, math.MaxInt))
}
