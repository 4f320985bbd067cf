package specedit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestLast(t *testing.T) {
	at := func(hour int) *metav1.Time {
		return &metav1.Time{Time: time.Date(2026, time.March, 2, hour, 0, 0, 0, time.UTC)}
	}
	spec := metav1.NewFieldsV1(`{"f:spec":{}}`)
	assert.Zero(t, Last(&metav1.ObjectMeta{}))
	assert.Zero(t, Last(&metav1.ObjectMeta{CreationTimestamp: *at(1), ManagedFields: []metav1.ManagedFieldsEntry{{Time: at(1), FieldsV1: spec}}}))
	assert.Equal(t, at(2).Time, Last(&metav1.ObjectMeta{ManagedFields: []metav1.ManagedFieldsEntry{
		{Time: at(2), FieldsV1: spec},
		{Time: at(1), FieldsV1: spec},
		{FieldsV1: spec},
		{Time: at(3), FieldsV1: metav1.NewFieldsV1(`{"f:metadata":{}}`)},
		{Time: at(4), Subresource: "status"},
	}}))
}
