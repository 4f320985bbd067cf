package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	suiteFile  = "health_test.yaml"
	scriptFile = "health.lua"
	testsKey   = "tests"
)

// Suite is one file of tests.
type Suite struct {
	Path  string
	Tests []Test

	text string
	// others are the values beside the tests, in each document.
	others []map[string]any
}

// Test is one resource and its health.
type Test struct {
	// InputPath is relative to the suite.
	InputPath string `json:"inputPath"`
	// HealthStatus is nil if the resource should have no health.
	HealthStatus *health.HealthStatus `json:"healthStatus"`
}

// FindSuites returns the suites below a directory, or path itself if it is not one.
func FindSuites(path string) ([]string, error) {
	if !IsDir(path) {
		return []string{path}, nil
	}
	paths, err := Find(path, func(name string) bool { return name == suiteFile || name == "health_test.yml" })
	if err == nil && len(paths) == 0 {
		return nil, fmt.Errorf("%s: no tests found: there is no %s in it or below it", path, suiteFile)
	}
	return paths, err
}

// LoadSuite reads a suite. It refuses a field that it does not know, since a misspelt one would change what is wanted.
func LoadSuite(path string) (*Suite, error) {
	file, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseSuite(file)
}

func parseSuite(file File) (*Suite, error) {
	suite := &Suite{Path: file.Name, text: file.Text}
	for doc, err := range file.Documents() {
		if err != nil {
			return nil, err
		}
		if err := suite.add(doc); err != nil {
			return nil, fmt.Errorf("%s: %w", doc, err)
		}
	}
	if len(suite.Tests) == 0 {
		return nil, fmt.Errorf("%s: no tests found", file.Name)
	}
	return suite, nil
}

func (s *Suite) add(doc Document) error {
	fields, _ := doc.Value.(map[string]any)
	items, ok := fields[testsKey].([]any)
	if !ok {
		return errors.New(`no tests found: want a list under "tests"`)
	}
	for i, item := range items {
		var test Test
		encoded, _ := json.Marshal(item) // Decoded values always encode.
		decoder := json.NewDecoder(bytes.NewReader(encoded))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&test); err != nil {
			return fmt.Errorf("test %d: %s", i+1, strings.TrimPrefix(err.Error(), "json: "))
		}
		if test.InputPath == "" {
			return fmt.Errorf("test %d: inputPath is missing", i+1)
		}
		s.Tests = append(s.Tests, test)
	}
	delete(fields, testsKey)
	s.others = append(s.others, fields)
	return nil
}

// beside returns the path of a file that the suite names.
func (s *Suite) beside(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(s.Path), name)
}

// Resources reads the input of a test: the resource to judge, and then its neighbours. Argo CD's own tests read only the first.
func (s *Suite) Resources(test Test) ([]*unstructured.Unstructured, error) {
	file, err := ReadFile(s.beside(test.InputPath))
	if err != nil {
		return nil, err
	}
	var objects []*unstructured.Unstructured
	if err := file.EachResource(func(obj *unstructured.Unstructured) { objects = append(objects, obj) }); err != nil {
		return nil, err
	}
	if len(objects) == 0 {
		return nil, fmt.Errorf("%s: the list of resources is empty", file.Name)
	}
	// Several states of one resource are meant as several tests, and all but the first would pass unseen.
	seen := map[kube.ResourceKey]bool{}
	for _, obj := range objects {
		key := kube.GetResourceKey(obj)
		if seen[key] {
			return nil, fmt.Errorf("%s: it has %s %q twice; a test's input is one resource, and then its neighbours", file.Name, key.Kind, key.Name)
		}
		seen[key] = true
	}
	return objects, nil
}

// ScriptPath returns the health.lua beside the suite, or "" if there is none. In a wildcard directory, GROUP/_, the
// kind's own script in the same tree comes first: Argo CD prefers it even in the wildcard's own tests.
func (s *Suite) ScriptPath(kind string) string {
	path, exact := s.beside(scriptFile), s.beside(filepath.Join("..", "..", kind, scriptFile))
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	if dir, _ := filepath.Abs(s.beside(".")); filepath.Base(dir) == "_" && filepath.IsLocal(kind) {
		if _, err := os.Stat(exact); err == nil {
			return exact
		}
	}
	return path
}
