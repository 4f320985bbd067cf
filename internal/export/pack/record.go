package pack

import (
	"fmt"

	"sigs.k8s.io/yaml"
)

// RecordKey is the setting that holds the Record. Argo CD does not read it.
const RecordKey = "argocd-health.pack"

// Record is what an export leaves for the next one.
type Record struct {
	// Groups narrow the pack. They stand for their subgroups too, and none means all.
	Groups []string `json:"groups,omitempty"`
	// Keys were given a built-in script. So one that has no script now was removed by the user, and is not new.
	Keys []string `json:"keys,omitempty"`
}

// ParseRecord takes the value of RecordKey, which is empty before the first export.
func ParseRecord(text string) (Record, error) {
	var record Record
	if err := yaml.UnmarshalStrict([]byte(text), &record); err != nil {
		return Record{}, fmt.Errorf("%s cannot be read; correct it, or remove it to get the whole pack: %w", RecordKey, err)
	}
	return record, nil
}

func (r Record) String() string {
	text, _ := yaml.Marshal(r) // It has only strings.
	return "# For argocd-health export --pack. To get back a key that you removed, remove it here too.\n" + string(text)
}
