package slideseer

import "errors"

// Errors that a host can act on. Every package of this module wraps them with
// the place and the detail, so test for them with [errors.Is].
var (
	// ErrUnknownFormat means that a file is of no format that the call reads.
	ErrUnknownFormat = errors.New("unknown format")
	// ErrEncrypted means that a file needs a password, or another password.
	ErrEncrypted = errors.New("encrypted: a password is needed")
	// ErrNoText means that a file has pages but no text, as a scan does.
	ErrNoText = errors.New("no text")
	// ErrGarbled means that a file has text whose characters cannot be
	// recovered, usually because its fonts do not say what their glyphs mean.
	ErrGarbled = errors.New("garbled text")
	// ErrTruncated means that a file ends early, as a broken download does.
	ErrTruncated = errors.New("file is cut off")
	// ErrCorrupt means that a file is damaged in any other way.
	ErrCorrupt = errors.New("file is corrupt")
	// ErrLimit means that input is over a documented limit.
	ErrLimit = errors.New("over a limit")
	// ErrEncoding means that text is not in the encoding it was read in.
	ErrEncoding = errors.New("wrong text encoding")
	// ErrVersion means that a stored value was written by a newer release.
	ErrVersion = errors.New("unsupported format version")
	// ErrInvalid means that the caller filled in a value or an option wrongly.
	ErrInvalid = errors.New("invalid value")
	// ErrMismatch means that values which must belong together do not, such as
	// an alignment and a deck other than the one it was made from.
	ErrMismatch = errors.New("mismatch")
)
