package parallel

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestForOnAnyNumberOfWorkers(t *testing.T) {
	for _, workers := range []int{0, 1, 7} {
		runs, byWorker := make([]int, 100), make([]int, Workers(workers))
		assert.NoError(t, For(t.Context(), len(runs), workers, func(worker, i int) error {
			runs[i]++
			byWorker[worker]++
			return nil
		}))
		assert.Equal(t, slices.Repeat([]int{1}, 100), runs)

		assert.EqualError(t, For(t.Context(), 100, workers, func(_, i int) error {
			if i >= 40 {
				return fmt.Errorf("step %d", i)
			}
			return nil
		}), "step 40")
		assert.PanicsWithValue(t, "step", func() {
			_ = For(t.Context(), 100, workers, func(_, _ int) error { panic("step") })
		})

		ctx, cancel := context.WithCancel(t.Context())
		assert.ErrorIs(t, For(ctx, 1<<30, workers, func(_, _ int) error { cancel(); return nil }), context.Canceled)
	}
}
