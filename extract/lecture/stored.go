package lecture

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/slideseer/slideseer"
)

// formatVersion is the version of the JSON that this release writes, and the newest that it reads.
const formatVersion = 1

// A stamp is the field that stands first in every stored value.
type stamp struct {
	FormatVersion int `json:"format_version"`
}

// unmarshalStamped reads the version first, because a newer format may give a known field another type.
func unmarshalStamped[T any](data []byte, v *T) error {
	var s stamp
	if err := json.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("%w: %w", slideseer.ErrCorrupt, err)
	}
	switch {
	case s.FormatVersion < 1:
		return fmt.Errorf("%w: there is no format_version", slideseer.ErrCorrupt)
	case s.FormatVersion > formatVersion:
		return fmt.Errorf("%w: %d, and this release reads up to %d", slideseer.ErrVersion, s.FormatVersion, formatVersion)
	}
	err := json.Unmarshal(data, v)
	if err != nil && !errors.Is(err, slideseer.ErrCorrupt) {
		err = fmt.Errorf("%w: %w", slideseer.ErrCorrupt, err)
	}
	return err
}

func load[T any](r io.Reader, v *T) error {
	if r == nil {
		return fmt.Errorf("%w: nil Reader", slideseer.ErrInvalid)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return unmarshalStamped(data, v)
}

// plainIndex has the fields of an Index without its methods.
type plainIndex Index

// MarshalJSON encodes x with its format version.
func (x Index) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		stamp
		plainIndex
	}{stamp{formatVersion}, plainIndex(x)})
}

// UnmarshalJSON decodes x, refusing a newer format with [slideseer.ErrVersion]
// and a damaged one with [slideseer.ErrCorrupt].
func (x *Index) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if err := unmarshalStamped(data, (*plainIndex)(x)); err != nil {
		return err
	}
	return x.check(slideseer.ErrCorrupt)
}
