// Package builtins holds the cases that our built-in health scripts are tested with.
package builtins

//go:generate cp ../../resource_customizations/_.crossplane.io/_/health.lua ../../resource_customizations/_.upbound.io/_/health.lua

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// Case is a file with one object, and with the verdict on it in leading comments.
type Case struct {
	File   string
	Object *unstructured.Unstructured
	// Want is from the comment "want".
	Want health.HealthStatusCode
	// Says is part of the message, from the optional comment "says".
	Says string
}

var header = regexp.MustCompile(`\A# want: (\w+)\n(?:# says: (.*)\n)?`)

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
		verdict := header.FindStringSubmatch(string(text))
		if verdict == nil {
			return nil, fmt.Errorf(`%s does not start with "# want: STATUS"`, file)
		}
		cases[i] = Case{File: file, Object: &unstructured.Unstructured{}, Want: health.HealthStatusCode(verdict[1]), Says: verdict[2]}
		if err := yaml.Unmarshal(text, cases[i].Object); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return cases, nil
}
