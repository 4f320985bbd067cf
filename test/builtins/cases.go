// Package builtins holds the cases that our built-in health scripts are tested with.
package builtins

//go:generate cp ../../resource_customizations/_.crossplane.io/_/health.lua ../../resource_customizations/_.upbound.io/_/health.lua

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// Case is a file with one object, and with the verdict on it in leading comments, in any order.
type Case struct {
	File string
	// Object is dated N minutes back if there is a comment "age: N". It then differs from the file.
	Object *unstructured.Unstructured
	// Allowed is from the comment "want: A" or "want: A or B".
	Allowed []health.HealthStatusCode
	// Want is the first of Allowed.
	Want health.HealthStatusCode
	// Says is part of the message, from the optional comment "says".
	Says string
}

// Load reads the cases that match a file pattern.
func Load(pattern string) ([]Case, error) {
	files, _ := filepath.Glob(pattern)
	if len(files) == 0 {
		return nil, fmt.Errorf("no case matches %s", pattern)
	}
	cases := make([]Case, len(files))
	for i, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if cases[i], err = parse(text); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		cases[i].File = file
	}
	return cases, nil
}

func parse(text []byte) (Case, error) {
	header := map[string]string{}
	for line := range strings.Lines(string(text)) {
		comment, ok := strings.CutPrefix(line, "#")
		if !ok {
			break
		}
		key, value, _ := strings.Cut(strings.TrimSuffix(comment, "\n"), ": ")
		header[strings.TrimSpace(key)] = value
	}
	if header["want"] == "" {
		return Case{}, errors.New(`no leading comment "# want: STATUS"`)
	}
	c := Case{Object: &unstructured.Unstructured{}, Says: header["says"]}
	for status := range strings.SplitSeq(header["want"], " or ") {
		c.Allowed = append(c.Allowed, health.HealthStatusCode(status))
	}
	c.Want = c.Allowed[0]
	if err := yaml.Unmarshal(text, c.Object); err != nil {
		return Case{}, err
	}
	if age, ok := header["age"]; ok {
		minutes, err := strconv.Atoi(age)
		if err != nil {
			return Case{}, fmt.Errorf("age: %w", err)
		}
		Date(c.Object, time.Now().Add(-time.Duration(minutes)*time.Minute))
	}
	return c, nil
}

// Date sets every timestamp in obj to at, and gives obj a creationTimestamp if it has none.
func Date(obj *unstructured.Unstructured, at time.Time) {
	obj.SetCreationTimestamp(metav1.NewTime(at))
	replaceTimes(obj.Object, at.UTC().Format(time.RFC3339))
}

func replaceTimes(value any, at string) any {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			value[key] = replaceTimes(item, at)
		}
	case []any:
		for i, item := range value {
			value[i] = replaceTimes(item, at)
		}
	case string:
		if _, err := time.Parse(time.RFC3339, value); err == nil {
			return at
		}
	}
	return value
}
