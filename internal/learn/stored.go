package learn

import (
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/slideseer/slideseer"
)

// maxWeight is far above any that training gives, and keeps every score finite.
const maxWeight = 1e6

type stored struct {
	FormatVersion int                `json:"format_version"`
	Kind          string             `json:"kind"`
	Weights       map[string]float64 `json:"weights"`
}

// Save writes a model's named weights as JSON, one a line.
func Save(w io.Writer, kind string, version int, weights map[string]float64) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "\t")
	return e.Encode(stored{version, kind, weights})
}

// Load reads what [Save] wrote with the same kind and no higher a version.
func Load(r io.Reader, kind string, version int) (map[string]float64, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	var s stored
	err = json.Unmarshal(data, &s)
	switch {
	case s.FormatVersion > version:
		return nil, fmt.Errorf("%w: %d, and this release reads up to %d", slideseer.ErrVersion, s.FormatVersion, version)
	case err != nil:
		return nil, fmt.Errorf("%w: %w", slideseer.ErrCorrupt, err)
	case s.FormatVersion < 1 || s.Kind != kind || len(s.Weights) == 0:
		return nil, fmt.Errorf("%w: it is not a saved %s", slideseer.ErrCorrupt, kind)
	}
	for _, w := range s.Weights {
		if math.Abs(w) > maxWeight {
			return nil, fmt.Errorf("%w: a weight is beyond ±%g", slideseer.ErrCorrupt, maxWeight)
		}
	}
	return s.Weights, nil
}
