package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"

	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/library/harvest/internal/flow"
)

// patience bounds each wait. It is for a machine that is many times too busy.
const patience = 8 * time.Minute

// TestMain lets the test binary stand in for the program, as a worker.
func TestMain(m *testing.M) {
	if os.Getenv("HARVEST_TEST_MAIN") != "" {
		main()
		return
	}
	// No test may reach a server, or use a credential, that it has not made.
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "TEMPORAL_") || strings.HasPrefix(name, "AWS_") || name == "SLIDESEER_BUCKET" {
			_ = os.Unsetenv(name) // it fails only for an invalid name
		}
	}
	for name, value := range map[string]string{
		"TEMPORAL_CONFIG_FILE": os.DevNull, "TEMPORAL_VERSION_CHECK_DISABLED": "1",
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
	} {
		_ = os.Setenv(name, value) // likewise
	}
	m.Run()
}

// program finds a program, or skips the test. In CI, which installs all, it fails it.
func program(t testing.TB, name string) string {
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("SLIDESEER_NO_SKIP") == "" {
		t.Skipf("%s is not installed", name)
	}
	require.NoError(t, err)
	return path
}

func freePorts(t testing.TB, n int) (ports []string) {
	for range n {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer l.Close() //nolint:errcheck // it was never used
		ports = append(ports, strconv.Itoa(l.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

func await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(200 * time.Millisecond) {
		require.Less(t, time.Since(start), patience, "waiting for %s", what)
	}
}

// diesWithParent is set where the system can end a child whose test crashed or timed out.
var diesWithParent *syscall.SysProcAttr

// A process is killed when its test ends, and its output is shown if that failed.
type process struct {
	*exec.Cmd
	exited chan struct{}
}

func spawn(t testing.TB, cmd *exec.Cmd) *process {
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	require.NoError(t, err)
	cmd.Stdout, cmd.Stderr, cmd.Dir = output, output, filepath.Dir(output.Name())
	cmd.SysProcAttr = diesWithParent
	p, started := &process{cmd, make(chan struct{})}, make(chan error)
	go func() {
		runtime.LockOSThread() // To Linux, a child's parent is the thread that started it.
		started <- cmd.Start()
		_ = cmd.Wait() // ProcessState has the outcome
		close(p.exited)
	}()
	require.NoError(t, <-started)
	require.NoError(t, output.Close())
	t.Cleanup(func() {
		p.end(os.Kill)
		if text, _ := os.ReadFile(output.Name()); t.Failed() {
			t.Logf("%v ended with:\n%s", cmd.Args[:2], text[max(len(text)-3000, 0):])
		}
	})
	return p
}

// end signals the process, and returns the CPU time that it took.
func (p *process) end(signal os.Signal) time.Duration {
	_ = p.Process.Signal(signal) // it may have ended already
	<-p.exited
	return p.ProcessState.UserTime() + p.ProcessState.SystemTime()
}

func (p *process) alive() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// A cluster is a Temporal server and a bucket, which the test's commands then use.
type cluster struct {
	t       testing.TB
	command []string
	server  *process
	client  client.Client
	address string
	bucket  string
}

func newCluster(t testing.TB) *cluster {
	ports := freePorts(t, 3)
	c := &cluster{t: t, address: "127.0.0.1:" + ports[0], bucket: t.TempDir(), command: []string{
		program(t, "temporal"), "server", "start-dev", "--headless", "--disable-config-file", "--disable-config-env",
		"--ip", "127.0.0.1", "--port", ports[0], "--http-port", ports[1], "--metrics-port", ports[2],
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false",
		// What is written outlives the process, which is all that is killed.
		"--db-filename", filepath.Join(t.TempDir(), "temporal.db"), "--sqlite-pragma", "journal_mode=wal", "--sqlite-pragma", "synchronous=off",
	}}
	t.Setenv("TEMPORAL_ADDRESS", c.address)
	t.Setenv("SLIDESEER_BUCKET", c.bucket)
	c.startServer()
	return c
}

func (c *cluster) startServer() {
	c.server = spawn(c.t, exec.Command(c.command[0], c.command[1:]...))
	await(c.t, "Temporal", func() bool {
		require.True(c.t, c.server.alive(), "Temporal has exited")
		connected, err := dial(c.t.Context(), slog.New(slog.DiscardHandler))
		if err != nil {
			return false
		}
		c.t.Cleanup(connected.Close)
		c.client = connected
		return flow.Harvest{Name: "none", Client: connected}.CheckIdle(c.t.Context()) == nil
	})
}

func (c *cluster) worker(flags ...string) *process {
	self, err := os.Executable()
	require.NoError(c.t, err)
	cmd := exec.Command(self, append([]string{"worker", "-allow-private", "-sketch"}, flags...)...)
	cmd.Env = append(os.Environ(), "HARVEST_TEST_MAIN=1")
	return spawn(c.t, cmd)
}

// retire interrupts workers, and checks that they exit with success.
func retire(t testing.TB, workers ...*process) (cpu time.Duration) {
	for _, w := range workers {
		cpu += w.end(syscall.SIGTERM)
		require.True(t, w.ProcessState.Success(), "the worker's exit: %v", w.ProcessState)
	}
	return cpu
}

// command runs the program in this process, and returns what it prints.
func command(t testing.TB, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var stdout, stderr strings.Builder
	if err := run(ctx, &cli.Env{Name: "harvest", Args: args, Stdout: &stdout, Stderr: &stderr}); err != nil {
		return stdout.String(), fmt.Errorf("%s%w", &stderr, err)
	}
	return stdout.String(), nil
}

func printed[T any](t testing.TB, args ...string) (v T) {
	t.Helper()
	out, err := command(t, append(args, "-json")...)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(out), &v))
	return v
}

// awaitStatus passes over errors, which a server that has just started may give.
func awaitStatus(t testing.TB, what string, done func(flow.Status) bool) (s flow.Status) {
	t.Helper()
	await(t, what, func() bool {
		time.Sleep(500 * time.Millisecond)
		s = flow.Status{}
		out, err := command(t, "status", "-json")
		return err == nil && json.Unmarshal([]byte(out), &s) == nil && done(s)
	})
	return s
}
