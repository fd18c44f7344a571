package lecture

import (
	"encoding/json"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/versioned"
)

// formatVersion is the version of the JSON that this release writes, and the newest that it reads.
const formatVersion = 1

// plainIndex has the fields of an Index without its methods.
type plainIndex Index

// MarshalJSON encodes x with its format version.
func (x Index) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		versioned.Stamp
		plainIndex
	}{versioned.Stamp{FormatVersion: formatVersion}, plainIndex(x)})
}

// UnmarshalJSON decodes x, refusing a newer format with [slideseer.ErrVersion]
// and a damaged one with [slideseer.ErrCorrupt].
func (x *Index) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if err := versioned.Unmarshal(data, formatVersion, (*plainIndex)(x)); err != nil {
		return err
	}
	return x.check(slideseer.ErrCorrupt)
}
