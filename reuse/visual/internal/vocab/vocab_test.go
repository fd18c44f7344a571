package vocab

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer/reuse/visual/internal/sift"
)

func TestWordsFollowClustersAndIgnoreMirroring(t *testing.T) {
	const clusters, each = 6, 40
	r := rand.New(rand.NewPCG(1, 2))
	var descriptors []sift.Descriptor
	for c := range uint64(clusters) {
		for range each {
			centre := rand.New(rand.NewPCG(c, 0))
			var d sift.Descriptor
			for k := range d {
				d[k] = uint8(centre.IntN(200) + r.IntN(6))
			}
			descriptors = append(descriptors, d)
		}
	}
	tree, err := Train(t.Context(), descriptors, 3, 2)
	require.NoError(t, err)
	require.Len(t, tree.Centres, 1110)

	owner := make(map[int]int)
	for i, d := range descriptors {
		word, mirrored := tree.Word(&d, 3)
		mirror := sift.Mirror(&d)
		same, opposite := tree.Word(&mirror, 3)
		require.Equal(t, word, same)
		require.NotEqual(t, mirrored, opposite)

		branch, _ := tree.Word(&d, 1)
		require.Equal(t, word/100, branch)
		if cluster, ok := owner[branch]; ok {
			require.Equal(t, cluster, i/each, "two clusters share a branch")
		}
		owner[branch] = i / each
	}
}
