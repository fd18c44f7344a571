package slideseer

import (
	"encoding/json"
	"fmt"
)

// formatVersion is the version of the JSON that this release writes, and the
// newest that it reads. A new optional field does not need a new version.
const formatVersion = 1

// A stamp is the field that stands first in every stored value.
type stamp struct {
	FormatVersion int `json:"format_version"`
}

// unmarshalStamped decodes data into v unless its version is too new. The
// version is read first, because a newer format may give a known field another
// type. JSON without a version, as a host may write by hand, is taken as current.
func unmarshalStamped[T any](data []byte, v *T) error {
	var s stamp
	if err := json.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	if s.FormatVersion < 0 || s.FormatVersion > formatVersion {
		return fmt.Errorf("%w: %d, and this release reads up to %d", ErrVersion, s.FormatVersion, formatVersion)
	}
	if err := json.Unmarshal(data, v); err != nil {
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	return nil
}

// These have the fields of the model's types without their methods.
type (
	plainDocument   Document
	plainDeck       Deck
	plainTranscript Transcript
	plainAlignment  Alignment
)

// MarshalJSON encodes d with its format version.
func (d Document) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		stamp
		plainDocument
	}{stamp{formatVersion}, plainDocument(d)})
}

// UnmarshalJSON decodes d, refusing a newer format with [ErrVersion].
func (d *Document) UnmarshalJSON(data []byte) error {
	return unmarshalStamped(data, (*plainDocument)(d))
}

// MarshalJSON encodes d with its format version.
func (d Deck) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		stamp
		plainDeck
	}{stamp{formatVersion}, plainDeck(d)})
}

// UnmarshalJSON decodes d, refusing a newer format with [ErrVersion].
func (d *Deck) UnmarshalJSON(data []byte) error {
	return unmarshalStamped(data, (*plainDeck)(d))
}

// MarshalJSON encodes t with its format version.
func (t Transcript) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		stamp
		plainTranscript
	}{stamp{formatVersion}, plainTranscript(t)})
}

// UnmarshalJSON decodes t, refusing a newer format with [ErrVersion].
func (t *Transcript) UnmarshalJSON(data []byte) error {
	return unmarshalStamped(data, (*plainTranscript)(t))
}

// MarshalJSON encodes a with its format version.
func (a Alignment) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		stamp
		plainAlignment
	}{stamp{formatVersion}, plainAlignment(a)})
}

// UnmarshalJSON decodes a, refusing a newer format with [ErrVersion].
func (a *Alignment) UnmarshalJSON(data []byte) error {
	return unmarshalStamped(data, (*plainAlignment)(a))
}
