package healthreport

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestWaveStart(t *testing.T) {
	noon := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	lastStep, later := noon.Add(30*time.Minute), noon.Add(time.Hour)
	for _, tt := range []struct {
		name   string
		change func(*appv1.OperationState)
		want   time.Time
	}{
		{"the same wave", func(s *appv1.OperationState) { s.SyncResult.Resources[0].Message = "still waiting" }, noon},
		{"the same wave in a retry", func(s *appv1.OperationState) { s.RetryCount++ }, noon},
		{"the start as it is stored", func(s *appv1.OperationState) { s.StartedAt = s.StartedAt.Rfc3339Copy() }, noon},
		{"the next wave", func(s *appv1.OperationState) { s.SyncResult.Resources = append(s.SyncResult.Resources, nil) }, lastStep},
		{"a retry with a new revision", func(s *appv1.OperationState) { s.SyncResult.Revision = "b" }, later},
		{"a new revision of another source", func(s *appv1.OperationState) { s.SyncResult.Revisions = []string{"a", "b"} }, later},
		{"another sync", func(s *appv1.OperationState) { s.StartedAt.Time = later }, later},
	} {
		t.Run(tt.name, func(t *testing.T) {
			app := uuid.NewUUID()
			state := &appv1.OperationState{
				StartedAt:  metav1.NewTime(noon.Add(-time.Hour + time.Millisecond)),
				SyncResult: &appv1.SyncOperationResult{Revision: "a", Resources: appv1.ResourceResults{{}}},
			}
			assert.Equal(t, noon, waveStart(app, state, noon.Add(time.Millisecond)))
			assert.Equal(t, noon, waveStart(app, state, lastStep))
			tt.change(state)
			assert.Equal(t, tt.want, waveStart(app, state, later))
			assert.Equal(t, later, waveStart(uuid.NewUUID(), state, later), "another application")
		})
	}
}
