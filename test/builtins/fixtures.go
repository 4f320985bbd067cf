package builtins

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// Fixture is one test in the health_test.yaml of a built-in script.
type Fixture struct {
	// Dir is the script's, and File is the object's.
	Dir, File string
	Object    *unstructured.Unstructured
	Want      health.HealthStatusCode
}

// Fixtures reads every suite of a resource_customizations directory, in order.
func Fixtures(files fs.FS) ([]Fixture, error) {
	read := func(file string, into any) error {
		text, err := fs.ReadFile(files, file)
		if err != nil {
			return err
		}
		if err := yaml.Unmarshal(text, into); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		return nil
	}
	suites, _ := fs.Glob(files, "*/*/health_test.yaml")
	if len(suites) == 0 {
		return nil, errors.New("there is no health_test.yaml")
	}
	var fixtures []Fixture
	for _, file := range suites {
		var suite struct {
			Tests []struct {
				InputPath    string
				HealthStatus health.HealthStatus
			}
		}
		if err := read(file, &suite); err != nil {
			return nil, err
		}
		dir := path.Dir(file)
		for _, test := range suite.Tests {
			f := Fixture{Dir: dir, File: path.Join(dir, test.InputPath), Object: &unstructured.Unstructured{}, Want: test.HealthStatus.Status}
			if err := read(f.File, &f.Object.Object); err != nil {
				return nil, err
			}
			fixtures = append(fixtures, f)
		}
	}
	return fixtures, nil
}
