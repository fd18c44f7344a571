package pace

import (
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
)

// A script acts on a site's workflow under a simulated clock.
type script struct {
	*testsuite.TestWorkflowEnvironment
	t     *testing.T
	start time.Time
	// sent is when each ticket's request may go.
	sent map[string]time.Duration
}

func newScript(t *testing.T) *script {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment()
	env.SetTestTimeout(time.Minute).SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Minute})
	Register(env)
	return &script{env, t, env.Now(), map[string]time.Duration{}}
}

func (s *script) ask(at time.Duration, ticket string, delay time.Duration) {
	s.RegisterDelayedCallback(func() {
		s.UpdateWorkflow(askUpdate, ticket+at.String(), &testsuite.TestUpdateCallback{
			OnAccept: func() {},
			OnReject: func(err error) { assert.NoError(s.t, err) },
			OnComplete: func(reply any, err error) {
				if assert.NoError(s.t, err) && reply.(grant).Granted {
					s.sent[ticket] = s.Now().Sub(s.start) + reply.(grant).Wait
				}
			},
		}, ask{ticket, delay})
	}, at)
}

func (s *script) note(at time.Duration, n note) {
	s.RegisterDelayedCallback(func() { s.SignalWorkflow(noteSignal, n) }, at)
}

// run returns when the workflow ended.
func (s *script) run(last turn) time.Duration {
	s.ExecuteWorkflow(workflowName, last)
	require.NoError(s.t, s.GetWorkflowError())
	return s.Now().Sub(s.start)
}

const second = time.Second

func TestTurnsGoInOrder(t *testing.T) {
	s := newScript(t)
	s.ask(1*second, "a", 5*second)
	s.ask(2*second, "b", 5*second)
	s.ask(3*second, "gives up", 5*second)
	s.ask(4*second, "c", 7*second)
	s.ask(5*second, "b", 5*second) // as after a broken connection
	s.note(6*second, note{"a", true})
	s.note(7*second, note{"gives up", true})
	s.note(12*second, note{"b", true})
	s.note(20*second, note{"c", true})
	assert.Equal(t, 20*second+linger, s.run(turn{}))
	assert.Equal(t, map[string]time.Duration{"a": 1 * second, "b": 11 * second, "c": 19 * second}, s.sent)
}

func TestLeaseLapsesUnlessRenewed(t *testing.T) {
	s := newScript(t)
	s.ask(1*second, "dies", second)
	s.ask(2*second, "next", second)
	s.note(9*second, note{Ticket: "dies"})
	s.ask(21*second, "last", second)
	s.note(22*second, note{"dies", true}) // too late to end another's turn
	s.note(25*second, note{"next", true})
	s.run(turn{})
	assert.Equal(t, map[string]time.Duration{"dies": 1 * second, "next": 10*second + lease, "last": 26 * second}, s.sent)
}

func TestLongDelayOutlastsIdleness(t *testing.T) {
	s := newScript(t)
	s.ask(1*second, "a", time.Hour)
	s.note(2*second, note{"a", true})
	s.ask(30*time.Minute, "b", time.Hour)
	s.run(turn{})
	assert.Equal(t, time.Hour+2*second, s.sent["b"])
}

func TestTurnOutlivesARun(t *testing.T) {
	s := newScript(t)
	s.ask(1*second, "b", 2*second)
	s.note(4*second, note{"a", true})
	s.run(turn{Holder: "a", Expires: s.start.Add(lease)})
	assert.Equal(t, 6*second, s.sent["b"])
}
