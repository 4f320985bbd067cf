package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"argocd-health/internal/input"
)

const (
	// MaxBytes is the most data that Kubernetes stores in a ConfigMap.
	MaxBytes = 1 << 20
	maxData  = 4 * MaxBytes
)

// Size is what counts against MaxBytes.
func Size(data map[string]string) int {
	size := 0
	for name, value := range data {
		size += len(name) + len(value)
	}
	return size
}

// checkLimits applies the limits on files to the YAML inside settings, which Argo CD's parser would expand.
func (cm *ConfigMap) checkLimits() error {
	if Size(cm.Data) > maxData {
		return fmt.Errorf("%s: %w: its data is over four times the 1 MiB that a ConfigMap can hold", cm.Source, input.ErrLimit)
	}
	for _, name := range slices.Sorted(maps.Keys(cm.Data)) {
		if !isCustomization(name) && name != compareOptions {
			continue
		}
		if err := checkYAMLLimits(cm.Data[name]); err != nil {
			return fmt.Errorf("%s: %s: %w", cm.mention(name).Place, name, err)
		}
	}
	return nil
}

func checkYAMLLimits(text string) error {
	value, err := input.Decode(text)
	if errors.Is(err, input.ErrLimit) {
		return err
	}
	entries, _ := value.(map[string]any)
	for _, entry := range entries {
		fields, _ := entry.(map[string]any)
		for name, field := range fields {
			if inner, ok := field.(string); ok && strings.HasPrefix(strings.ToLower(name), "ignore") {
				if err := checkYAMLLimits(inner); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
