// Package versioned reads the stored forms that are JSON with a format version.
package versioned

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/slideseer/slideseer"
)

// A Stamp is embedded first in a stored value.
type Stamp struct {
	FormatVersion int `json:"format_version"`
}

// Check refuses with [slideseer.ErrVersion] a version above the newest that this release reads.
func Check(version, newest int) error {
	if version > newest {
		return fmt.Errorf("%w: %d, and this release reads up to %d", slideseer.ErrVersion, version, newest)
	}
	return nil
}

// Unmarshal decodes data into v. Its error wraps [slideseer.ErrVersion] or
// [slideseer.ErrCorrupt]. The version is read first, because a newer format may
// give a known field another type.
func Unmarshal[T any](data []byte, newest int, v *T) error {
	var s Stamp
	if err := json.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("%w: %w", slideseer.ErrCorrupt, err)
	}
	if s.FormatVersion < 1 {
		return fmt.Errorf("%w: there is no format_version", slideseer.ErrCorrupt)
	}
	if err := Check(s.FormatVersion, newest); err != nil {
		return err
	}
	err := json.Unmarshal(data, v)
	if err != nil && !errors.Is(err, slideseer.ErrCorrupt) {
		err = fmt.Errorf("%w: %w", slideseer.ErrCorrupt, err)
	}
	return err
}

// Load is [Unmarshal] for all that r holds.
func Load[T any](r io.Reader, newest int, v *T) error {
	if r == nil {
		return fmt.Errorf("%w: nil Reader", slideseer.ErrInvalid)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return Unmarshal(data, newest, v)
}
