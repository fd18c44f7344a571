// Package flow runs the library's steps on Temporal.
//
// A [Plan] cuts a catalogue into batches, which lie in the bucket. The workflow
// Harvest runs a child, Batch, for each. That takes each of its records through
// one activity for each step, and then stores a report on them. Workflows carry
// hashes and counts. All that lasts is in the bucket: the reports say what is
// done, so a harvest can be taken up again even on a new Temporal server.
//
// A change to what a workflow does needs [workflow.GetVersion], or it breaks
// the harvests under way. The histories in the program's testdata guard that.
package flow

import (
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/harvest/internal/pace"
)

// The task queues are apart so that steps which wait for the web take no core,
// and neither kind holds up the workflows.
const (
	MainQueue    = "slideseer"
	WebQueue     = "slideseer-web"
	ComputeQueue = "slideseer-compute"
)

// These names are in the histories of running workflows.
const (
	harvestWorkflow  = "Harvest"
	batchWorkflow    = "Batch"
	pageActivity     = "ReadPage"
	discoverActivity = "Discover"
	extractActivity  = "Extract"
	renderActivity   = "Render"
	alignActivity    = "Align"
	analyzeActivity  = "Analyze"
	reportActivity   = "Report"
)

// The longest that one attempt may take, though its worker lives. A search may
// stand in line for a quota.
const (
	computeTime  = time.Hour
	discoverTime = 24 * time.Hour
)

// RegisterWorkflows registers every workflow of a harvest, for [MainQueue].
func RegisterWorkflows(r pace.Registry) {
	r.RegisterWorkflowWithOptions(runHarvest, workflow.RegisterOptions{Name: harvestWorkflow})
	r.RegisterWorkflowWithOptions(runBatch, workflow.RegisterOptions{Name: batchWorkflow})
	pace.Register(r)
}

// Tuning is how hard a harvest is driven. It does not change what is found.
type Tuning struct {
	// Window is how many records may be under way, or waiting for a worker.
	Window int `json:"window"`
	// Timeout is how long a worker may be silent before its steps go to another.
	Timeout time.Duration `json:"timeout"`
	// Backoff is the pause after a step's first failure. Each is thrice the last.
	Backoff time.Duration `json:"backoff"`
}

func (t Tuning) on(ctx workflow.Context, queue string, limit time.Duration) workflow.Context {
	// The activities count their own attempts, since not every kind counts.
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue: queue, StartToCloseTimeout: limit, HeartbeatTimeout: t.Timeout,
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: t.Backoff, BackoffCoefficient: 3, MaximumInterval: 45 * t.Backoff},
	})
}

type harvestInput struct {
	Page slideseer.Hash `json:"page"`
	Tuning
}

// runHarvest works through one page of tasks, and continues as new with the next.
func runHarvest(ctx workflow.Context, in harvestInput) error {
	var p page
	if err := workflow.ExecuteActivity(in.on(ctx, MainQueue, computeTime), pageActivity, in.Page).Get(ctx, &p); err != nil {
		return err
	}
	children, underWay := workflow.NewSelector(ctx), 0
	for i, t := range p.Tasks {
		for underWay >= in.Window {
			children.Select(ctx)
		}
		if ctx.Err() != nil {
			break
		}
		// The run is in the name since the children of a stopped harvest take a moment to end.
		info := workflow.GetInfo(ctx)
		id := fmt.Sprintf("%s/%s/%d", info.WorkflowExecution.ID, info.OriginalRunID, i)
		child := workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{WorkflowID: id})
		underWay += t.Records
		// A batch that an operator ends has no report, and is left for the next start.
		children.AddFuture(workflow.ExecuteChildWorkflow(child, batchWorkflow, batchInput{t, in.Tuning}),
			func(workflow.Future) { underWay -= t.Records })
	}
	for underWay > 0 {
		children.Select(ctx)
	}
	if ctx.Err() != nil || p.Next == "" {
		return ctx.Err()
	}
	return workflow.NewContinueAsNewError(ctx, harvestWorkflow, harvestInput{p.Next, in.Tuning})
}

type batchInput struct {
	taskRef
	Tuning
}

// A result is how far a record has come.
type result struct {
	// Manifest names its [steps.Manifest]. It is empty if there is no file to work on.
	Manifest slideseer.Hash `json:"manifest,omitempty"`
	Failure  *Failure       `json:"failure,omitempty"`
}

func runBatch(ctx workflow.Context, in batchInput) error {
	results := make([]result, in.Records)
	records := workflow.NewWaitGroup(ctx)
	for i := range results {
		records.Add(1)
		workflow.Go(ctx, func(ctx workflow.Context) {
			defer records.Done()
			results[i] = runRecord(ctx, in, i)
		})
	}
	records.Wait(ctx)
	return workflow.ExecuteActivity(in.on(ctx, MainQueue, computeTime), reportActivity, in.Task, results).Get(ctx, nil)
}

// runRecord goes on with a file that was found even if the search for the other failed.
func runRecord(ctx workflow.Context, in batchInput, item int) (r result) {
	if err := workflow.ExecuteActivity(in.on(ctx, WebQueue, discoverTime), discoverActivity, in.Task, item).Get(ctx, &r); err != nil {
		return failed(discoverActivity, err)
	}
	if r.Manifest == "" {
		return r
	}
	ctx = in.on(ctx, ComputeQueue, computeTime)
	for _, step := range []string{extractActivity, renderActivity, alignActivity, analyzeActivity} {
		if err := workflow.ExecuteActivity(ctx, step, r.Manifest).Get(ctx, &r.Manifest); err != nil {
			return failed(step, err)
		}
	}
	return r
}

func failed(step string, err error) result {
	if cause, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return result{Failure: newFailure(step, Cause(cause.Type()), cause.Message())}
	}
	return result{Failure: newFailure(step, Fault, err.Error())}
}
