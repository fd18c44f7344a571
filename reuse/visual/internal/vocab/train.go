package vocab

import (
	"context"
	"math/rand/v2"

	"github.com/slideseer/slideseer/internal/parallel"
	"github.com/slideseer/slideseer/reuse/visual/internal/sift"
)

const (
	// rounds bounds the steps of Lloyd's algorithm at one node.
	rounds = 15
	// Grain divides every number of a trained centre. It is far below the
	// spread of a cluster, and lets a tree be stored in a third of the space.
	Grain = 8
)

// Train clusters the descriptors into a tree. It uses integers and fixed seeds,
// so the same descriptors always give the same tree.
func Train(ctx context.Context, descriptors []sift.Descriptor, depth, workers int) (*Tree, error) {
	t := &Tree{Depth: depth, Centres: make([]sift.Descriptor, Nodes(depth))}
	all := make([]*sift.Descriptor, len(descriptors))
	for i := range all {
		all[i] = &descriptors[i]
	}
	clusters := [][]*sift.Descriptor{all}
	for level := range depth {
		next := make([][]*sift.Descriptor, len(clusters)*Branches)
		err := parallel.For(ctx, len(clusters), workers, func(_, i int) error {
			first := Nodes(level) + i*Branches
			centres := t.Centres[first : first+Branches]
			seed(centres, clusters[i], rand.New(rand.NewPCG(uint64(first), 0)))
			for range rounds {
				if err := ctx.Err(); err != nil {
					return err
				}
				if !recentre(centres, clusters[i]) {
					break
				}
			}
			for _, d := range clusters[i] {
				mirror := sift.Mirror(d)
				child, _, _ := nearest(d, &mirror, centres)
				next[i*Branches+child] = append(next[i*Branches+child], d)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		clusters = next
	}
	return t, nil
}

// seed picks first centres as k-means++ does. With too few distinct members it
// leaves the rest at zero, which is far from every descriptor.
func seed(centres []sift.Descriptor, members []*sift.Descriptor, r *rand.Rand) {
	distances := make([]int64, len(members))
	for c := range centres {
		var total int64
		for i, d := range members {
			if c == 0 {
				distances[i] = 1 << 32
			} else {
				mirror := sift.Mirror(d)
				_, _, distance := nearest(d, &mirror, centres[c-1:c])
				distances[i] = min(distances[i], int64(distance))
			}
			total += distances[i]
		}
		if total == 0 {
			return
		}
		pick := 0
		for left := r.Int64N(total); left >= distances[pick]; pick++ {
			left -= distances[pick]
		}
		centres[c] = *members[pick]
	}
}

// recentre moves each centre to the mean of its members, each mirrored if that
// brings it nearer, and reports whether any moved.
func recentre(centres []sift.Descriptor, members []*sift.Descriptor) (moved bool) {
	var sums [Branches][len(sift.Descriptor{})]int64
	var counts [Branches]int64
	for _, d := range members {
		mirror := sift.Mirror(d)
		c, mirrored, _ := nearest(d, &mirror, centres)
		from := d
		if mirrored {
			from = &mirror
		}
		counts[c]++
		for k, v := range from {
			sums[c][k] += int64(v)
		}
	}
	for c, n := range counts {
		var mean sift.Descriptor
		for k, sum := range sums[c] {
			mean[k] = uint8(min((sum/max(n, 1)+Grain/2)/Grain, 255/Grain) * Grain)
		}
		moved = moved || mean != centres[c]
		centres[c] = mean
	}
	return moved
}
