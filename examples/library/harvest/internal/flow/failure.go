package flow

import (
	"errors"
	"slices"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/discover"
	"github.com/slideseer/slideseer/examples/internal/cli"
)

// A Cause is the kind of a [Failure].
type Cause string

// The causes that are not a file's own fault.
const (
	// Unreachable means that a site or a service failed each time that it was asked.
	Unreachable Cause = "unreachable"
	// Fault means that a step failed in some other way each time.
	Fault Cause = "fault"
	// Crashed means that a step's last attempt outran its time, or its worker died.
	Crashed Cause = "crashed"
)

// fileCauses are the ways in which a file is bad.
var fileCauses = []struct {
	err   error
	cause Cause
}{
	{slideseer.ErrEncrypted, "encrypted"},
	{slideseer.ErrTruncated, "truncated"},
	{slideseer.ErrCorrupt, "corrupt"},
	{slideseer.ErrNoText, "no-text"},
	{slideseer.ErrGarbled, "garbled"},
	{slideseer.ErrLimit, "over-limit"},
	{slideseer.ErrEncoding, "encoding"},
	{slideseer.ErrUnknownFormat, "unknown-format"},
	{slideseer.ErrInvalid, "invalid"},
	{slideseer.ErrMismatch, "mismatch"},
}

// Causes returns every cause.
func Causes() []Cause {
	causes := []Cause{Unreachable, Fault, Crashed}
	for _, c := range fileCauses {
		causes = append(causes, c.cause)
	}
	return causes
}

func (c Cause) badFile() bool { return !slices.Contains([]Cause{Unreachable, Fault, Crashed}, c) }

// fileCause returns the first cause whose error matches, or "".
func fileCause(matches func(error) bool) Cause {
	for _, c := range fileCauses {
		if matches(c.err) {
			return c.cause
		}
	}
	return ""
}

func causeOf(err error) Cause {
	return fileCause(func(target error) bool { return errors.Is(err, target) })
}

// A Failure is why a record was not harvested, or not wholly.
type Failure struct {
	Step    string `json:"step"`
	Cause   Cause  `json:"cause"`
	Message string `json:"message"`
}

// maxMessage, in characters, bounds what a batch's failures add to a payload.
const maxMessage = 300

func newFailure(step string, cause Cause, message string) *Failure {
	return &Failure{strings.ToLower(step), cause, cli.Clip(message, maxMessage)}
}

// badDownload returns a failure if a file is missing, and one that the record
// itself leads to could not be read. A search's hits may be anyone's files, so
// theirs do not count. An archived verdict has only the words of its error.
func badDownload(found *discover.Result) *Failure {
	if found.Document != nil && found.Deck != nil {
		return nil
	}
	for _, c := range found.Candidates {
		if c.Source != "record" || c.Verdict != discover.Rejected {
			continue
		}
		if cause := fileCause(func(target error) bool { return strings.Contains(c.Reason, target.Error()) }); cause != "" {
			return newFailure(discoverActivity, cause, c.URL+": "+c.Reason)
		}
	}
	return nil
}
