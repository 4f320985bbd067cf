package input

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

const (
	// MaxBytes bounds a file, both as it is and with its aliases expanded.
	MaxBytes = 128 << 20
	// maxDocumentBytes bounds the YAML that is decoded in one piece, which takes some thirty times its size in memory.
	// The API server takes 3 MiB.
	maxDocumentBytes = 32 << 20
	// maxAliasedValues bounds what aliases add. Without them, a file cannot hold more values than it has bytes.
	maxAliasedValues = 1_000_000
	// maxDepth bounds nesting. The schemas of the largest CRDs need about a fifth of it.
	maxDepth = 256
)

// ErrLimit is wrapped by every refusal of input for its size or depth.
var ErrLimit = errors.New("refused")

var (
	errTooLarge = fmt.Errorf("%w: it is larger than %d MiB", ErrLimit, MaxBytes>>20)
	errDocument = fmt.Errorf("%w: it is larger than %d MiB, and is neither valid JSON nor a sound List as kubectl prints it", ErrLimit, maxDocumentBytes>>20)
	errTooDeep  = fmt.Errorf("%w: it nests deeper than %d levels", ErrLimit, maxDepth)
	errAliases  = fmt.Errorf("%w: its aliases expand to too much data", ErrLimit)
)

// markLimit turns the YAML library's own refusals into ErrLimit. Only their text tells them from other errors.
func markLimit(err error) error {
	switch {
	case strings.HasSuffix(err.Error(), "excessive aliasing"):
		return errAliases
	case strings.Contains(err.Error(), "exceeded max depth"):
		return errTooDeep
	}
	return err
}

// budget is how much more a file may expand to. The YAML library's own limit is not enough: it counts the nodes that
// aliases repeat but not their size, and starts anew with each document.
type budget struct{ bytes, values int }

func newBudget(text string) *budget {
	return &budget{bytes: MaxBytes, values: len(text) + maxAliasedValues}
}

// convert gives a decoded value the types that it would have on its way through JSON, and enforces the limits.
// Kubernetes' own conversion writes that JSON, and so expands every alias before any limit can stop it.
func (b *budget) convert(value any, depth int) (any, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	if b.values--; b.values < 0 || b.bytes < 0 {
		return nil, errAliases
	}
	switch value := value.(type) {
	case map[any]any:
		return convertMap(b, value, depth)
	case map[string]any:
		return convertMap(b, value, depth)
	case []any:
		for i := range value {
			var err error
			if value[i], err = b.convert(value[i], depth+1); err != nil {
				return nil, err
			}
		}
	case string:
		b.bytes -= len(value)
	case int:
		return int64(value), nil
	case uint64:
		return float64(value), nil
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("the number %v cannot be stored in Kubernetes; quote it", value)
		}
		if value == math.Trunc(value) && math.Abs(value) < 1<<53 {
			return int64(value), nil
		}
	}
	return value, nil
}

func convertMap[K comparable](b *budget, from map[K]any, depth int) (any, error) {
	to := make(map[string]any, len(from))
	for key, value := range from {
		name, ok := any(key).(string)
		if !ok {
			name = fmt.Sprint(key)
		}
		b.bytes -= len(name)
		var err error
		if to[name], err = b.convert(value, depth+1); err != nil {
			return nil, err
		}
	}
	return to, nil
}
