package learn

import (
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/versioned"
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
	var s stored
	if err := versioned.Load(r, version, &s); err != nil {
		return nil, err
	}
	if s.Kind != kind || len(s.Weights) == 0 {
		return nil, fmt.Errorf("%w: it is not a saved %s", slideseer.ErrCorrupt, kind)
	}
	for _, w := range s.Weights {
		if math.Abs(w) > maxWeight {
			return nil, fmt.Errorf("%w: a weight is beyond ±%g", slideseer.ErrCorrupt, maxWeight)
		}
	}
	return s.Weights, nil
}
