// Package vocab turns descriptors into visual words with a tree of k-means
// centres (Nistér and Stewénius, "Scalable recognition with a vocabulary tree",
// 2006).
//
// It departs from the paper in one way. The distance to a centre is the lesser
// of a descriptor's and its mirror image's, so the two reach the same leaf.
package vocab

import (
	"github.com/slideseer/slideseer/reuse/visual/internal/sift"
	"github.com/slideseer/slideseer/reuse/visual/internal/simd"
)

// Branches is the number of children of a node. The digits of a word, written
// in this base, are its path from the root.
const Branches = 10

// A Tree is a full tree of centres.
type Tree struct {
	Depth int
	// Centres are the nodes but for the root, level after level. The children
	// of Centres[i] start at (i+1)*Branches.
	Centres []sift.Descriptor
}

// Nodes returns the number of centres in a tree of some depth.
func Nodes(depth int) int { return (Leaves(depth+1)-1)/(Branches-1) - 1 }

// Leaves returns the number of words in a tree of some depth.
func Leaves(depth int) int {
	n := 1
	for range depth {
		n *= Branches
	}
	return n
}

// Word returns the node that d reaches at the given depth, counted from 0 along
// that level, and whether it is d's mirror image that lies nearer to it.
func (t *Tree) Word(d *sift.Descriptor, depth int) (word int, mirrored bool) {
	mirror, first := sift.Mirror(d), 0
	for range depth {
		var child int
		child, mirrored, _ = nearest(d, &mirror, t.Centres[first:first+Branches])
		word, first = word*Branches+child, (first+child+1)*Branches
	}
	return word, mirrored
}

// nearest returns the first of the closest among at most Branches centres.
func nearest(d, mirror *sift.Descriptor, centres []sift.Descriptor) (index int, mirrored bool, distance int32) {
	var straight, turned [Branches]int32
	simd.Distances(straight[:len(centres)], d, centres)
	simd.Distances(turned[:len(centres)], mirror, centres)
	distance = min(straight[0], turned[0])
	for i := range centres {
		if least := min(straight[i], turned[i]); least < distance {
			index, distance = i, least
		}
	}
	return index, turned[index] < straight[index], distance
}
