package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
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

	file      File
	documents []Document
}

// Test is one resource and its health.
type Test struct {
	// InputPath is relative to the suite.
	InputPath string `json:"inputPath"`
	// HealthStatus is nil if the resource should have no health.
	HealthStatus *health.HealthStatus `json:"healthStatus"`

	// document is the index of the one that it is written in.
	document int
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
	suite := &Suite{Path: file.Name, file: file}
	for doc, err := range file.Documents() {
		if err != nil {
			return nil, err
		}
		tests, err := decodeTests(doc.Value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", doc, err)
		}
		for _, test := range tests {
			test.document = len(suite.documents)
			suite.Tests = append(suite.Tests, test)
		}
		suite.documents = append(suite.documents, doc)
	}
	if len(suite.Tests) == 0 {
		return nil, fmt.Errorf("%s: no tests found", file.Name)
	}
	return suite, nil
}

func decodeTests(document any) ([]Test, error) {
	fields, _ := document.(map[string]any)
	items, ok := fields[testsKey].([]any)
	if !ok {
		return nil, errors.New(`no tests found: want a list under "tests"`)
	}
	tests := make([]Test, len(items))
	for i, item := range items {
		encoded, _ := json.Marshal(item) // Decoded values always encode.
		decoder := json.NewDecoder(strings.NewReader(string(encoded)))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&tests[i]); err != nil {
			return nil, fmt.Errorf("test %d: %s", i+1, strings.TrimPrefix(err.Error(), "json: "))
		}
		if tests[i].InputPath == "" {
			return nil, fmt.Errorf("test %d: inputPath is missing", i+1)
		}
	}
	return tests, nil
}

// beside returns the path of a file that the suite names.
func (s *Suite) beside(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(s.Path), name)
}

// Resource reads the input of a test.
func (s *Suite) Resource(test Test) (*unstructured.Unstructured, error) {
	file, err := ReadFile(s.beside(test.InputPath))
	if err != nil {
		return nil, err
	}
	var objects []*unstructured.Unstructured
	if err := file.EachResource(func(obj *unstructured.Unstructured) { objects = append(objects, obj) }); err != nil {
		return nil, err
	}
	if len(objects) != 1 {
		return nil, fmt.Errorf("%s: a test's input must be one resource, and this is %d", file.Name, len(objects))
	}
	return objects[0], nil
}

// Script reads the health.lua beside the suite. The error wraps fs.ErrNotExist if there is none.
func (s *Suite) Script() (File, error) {
	return ReadFile(s.beside(scriptFile))
}

// ExactScript is for a suite in a wildcard directory, GROUP/_. It returns the script in the same tree for the kind
// called name, which Argo CD prefers even in the wildcard's own tests.
func (s *Suite) ExactScript(name string) (File, bool) {
	if dir, _ := filepath.Abs(s.beside(".")); filepath.Base(dir) != "_" || !filepath.IsLocal(name) {
		return File{}, false
	}
	script, err := ReadFile(s.beside(filepath.Join("..", "..", name, scriptFile)))
	return script, err == nil
}
