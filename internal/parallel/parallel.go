// Package parallel runs the steps of a loop on several cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns the number of goroutines that a Workers option stands for:
// every core unless the option is positive.
func Workers(option int) int {
	if option > 0 {
		return option
	}
	return runtime.GOMAXPROCS(0)
}

// For calls step for each i from 0 up to n, on at most Workers(workers)
// goroutines. Steps start in rising order. worker numbers the goroutine from 0,
// so that a step can use scratch memory without a lock.
//
// After a step fails or ctx ends no more are started. For then returns the
// error of the lowest i that failed, so the result does not depend on the
// number of cores. A panic in a step is raised again on the caller's goroutine,
// where the caller can recover it.
func For(ctx context.Context, n, workers int, step func(worker, i int) error) error {
	if n <= 0 {
		return ctx.Err()
	}
	var (
		next     atomic.Int64
		mu       sync.Mutex
		failedAt = n
		failure  error
		panicked any
	)
	run := func(worker int) {
		defer func() {
			if p := recover(); p != nil {
				next.Store(int64(n))
				mu.Lock()
				defer mu.Unlock()
				panicked = p
			}
		}()
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			err := ctx.Err()
			if err == nil {
				err = step(worker, i)
			}
			if err != nil {
				next.Store(int64(n))
				mu.Lock()
				if i < failedAt {
					failedAt, failure = i, err
				}
				mu.Unlock()
			}
		}
	}
	var wg sync.WaitGroup
	for worker := 1; worker < min(Workers(workers), n); worker++ {
		wg.Go(func() { run(worker) })
	}
	run(0)
	wg.Wait()
	if panicked != nil {
		panic(panicked)
	}
	return failure
}
