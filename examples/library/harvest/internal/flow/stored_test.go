package flow

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestStoredForms fails if a release would lose part of what an earlier one left
// in a bucket, or look for it under another key.
func TestStoredForms(t *testing.T) {
	var plan stored[*Plan]
	for name, value := range map[string]any{
		"plan-1.json": &plan, "report-1.json": new(stored[[]Outcome]), "task-1.json": new(task), "page-1.json": new(page),
	} {
		fixture, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(fixture, value), name)
		again, err := json.Marshal(value)
		require.NoError(t, err)
		assert.JSONEq(t, string(fixture), string(again), name)
	}
	assert.Equal(t, "reports/96/964e1ea66b42fc65e9021485228ed9c736dd0aa6e40bf4326f4796a28bc2f3e3", plan.Value.reportKey(plan.Value.Batches[0]))
}
