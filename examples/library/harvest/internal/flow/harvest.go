package flow

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"github.com/slideseer/slideseer/examples/library/internal/blobs"
)

// A Harvest is the one of a name, whether or not it runs.
type Harvest struct {
	Name   string
	Client client.Client
	Store  blobs.Store
}

func (h Harvest) workflowID() string { return "harvest/" + h.Name }

// describe returns nil unless the workflow is running.
func (h Harvest) describe(ctx context.Context, id string) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	d, err := h.Client.DescribeWorkflow(ctx, id, "")
	if _, gone := errors.AsType[*serviceerror.NotFound](err); gone {
		return nil, nil
	}
	if err != nil || d.Status != enums.WORKFLOW_EXECUTION_STATUS_RUNNING {
		return nil, err
	}
	return d.RawResponse, nil
}

// CheckIdle returns an error if the harvest is running.
func (h Harvest) CheckIdle(ctx context.Context) error {
	running, err := h.describe(ctx, h.workflowID())
	if running != nil {
		return fmt.Errorf("the harvest %q is running: wait for it, stop it, or give another -name", h.Name)
	}
	return err
}

// Start makes p the harvest's plan, and sets the workers to the chosen records.
// It returns how many those are.
func (h Harvest) Start(ctx context.Context, p *Plan, choose Choice) (records int, err error) {
	first, records, err := p.storeTasks(ctx, h.Store, choose)
	if err != nil {
		return 0, err
	}
	if err := h.CheckIdle(ctx); err != nil {
		return 0, err
	}
	if records > 0 {
		p.Started = time.Now().UTC()
	}
	if err := blobs.PutJSON(ctx, h.Store, planKey(h.Name), stored[*Plan]{formatVersion, p}); err != nil || records == 0 {
		return 0, err
	}
	_, err = h.Client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: h.workflowID(), TaskQueue: MainQueue, WorkflowExecutionErrorWhenAlreadyStarted: true,
	}, harvestWorkflow, harvestInput{first, p.Tuning})
	return records, err
}

// Wait returns when the harvest that was started has ended.
func (h Harvest) Wait(ctx context.Context) error {
	return h.Client.GetWorkflow(ctx, h.workflowID(), "").Get(ctx, nil)
}

// Stop ends the harvest at once, with or without workers. What its steps
// finished is remembered.
func (h Harvest) Stop(ctx context.Context) error {
	err := h.Client.TerminateWorkflow(ctx, h.workflowID(), "", "stopped by its operator")
	if _, gone := errors.AsType[*serviceerror.NotFound](err); gone {
		return fmt.Errorf("the harvest %q is not running", h.Name)
	}
	return err
}
