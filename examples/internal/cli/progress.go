package cli

import (
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/slideseer/slideseer"
)

const (
	redrawEvery = 100 * time.Millisecond
	eraseLine   = "\r\x1b[K"
)

// A meter is the state of the progress line.
type meter struct {
	on bool

	mu    sync.Mutex
	drawn time.Time // zero while the line is clear
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// Progress shows p on standard error if that is a terminal. It fits the
// Progress field of the library's options.
func (e *Env) Progress(p slideseer.Progress) {
	m := &e.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.on || time.Since(m.drawn) < redrawEvery {
		return
	}
	m.drawn = time.Now()
	if p.Total > 0 {
		fmt.Fprintf(e.Stderr, "%s%s: %d of %d", eraseLine, Clip(p.Stage, 50), p.Done, p.Total)
	} else {
		fmt.Fprintf(e.Stderr, "%s%s: %d", eraseLine, Clip(p.Stage, 50), p.Done)
	}
}

// ClearProgress erases the progress line. Call it before printing results.
func (e *Env) ClearProgress() {
	m := &e.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.drawn.IsZero() {
		fmt.Fprint(e.Stderr, eraseLine)
		m.drawn = time.Time{}
	}
}
