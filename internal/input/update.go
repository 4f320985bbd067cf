package input

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"go.yaml.in/yaml/v3"
	"golang.org/x/net/html/charset"

	"argocd-health/internal/yamlnode"
)

// Updated returns the bytes of the suite's file, changed only so far that the tests at the given indexes expect another
// health.
func (s *Suite) Updated(wanted map[int]*health.HealthStatus) ([]byte, error) {
	tests, items := slices.Clone(s.Tests), make([]*yaml.Node, len(s.Tests))
	for i := range tests {
		if status, ok := wanted[i]; ok {
			tests[i].HealthStatus = status
		}
		items[i] = expectation(tests[i].HealthStatus)
	}
	data, err := s.reread()
	if err != nil {
		return nil, err
	}
	// Neither way fails, as the file has been read. A byte order mark stays in the text.
	encoding, _, _ := charset.DetermineEncoding(data, "text/plain; charset=utf-8")
	saved, _ := encoding.NewDecoder().String(string(data))
	text := strings.TrimPrefix(saved, "\uFEFF")
	edited, err := yamlnode.SetItems(text, testsKey, items)
	if err != nil {
		return nil, fmt.Errorf("as a whole it is not valid YAML (%w); edit it by hand", err)
	}
	data, _ = encoding.NewEncoder().Bytes([]byte(strings.TrimSuffix(saved, text) + edited))
	if err := s.checkMeaning(data, tests); err != nil {
		return nil, fmt.Errorf("%w; edit it by hand", err)
	}
	return data, nil
}

// reread returns the file as it is on disk, with its encoding and line ends.
func (s *Suite) reread() ([]byte, error) {
	if info, err := os.Stat(s.Path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	data, err := os.ReadFile(s.Path)
	if file, _ := read(s.Path, bytes.NewReader(data)); err == nil && file.Text != s.text {
		return nil, errors.New("it has changed since it was read")
	}
	return data, err
}

func expectation(status *health.HealthStatus) *yaml.Node {
	value := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	if status != nil {
		value = yamlnode.Mapping("status", string(status.Status), "message", status.Message, "deletionMessage", status.DeletionMessage)
	}
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{yamlnode.String("healthStatus"), value}}
}

// checkMeaning fails unless data is the suite with these tests, and with all else as it was.
func (s *Suite) checkMeaning(data []byte, tests []Test) error {
	file, err := read("the new text", bytes.NewReader(data))
	if err != nil {
		return err
	}
	updated, err := parseSuite(file)
	if err != nil {
		return err
	}
	for i, test := range tests {
		if i >= len(updated.Tests) || !reflect.DeepEqual(test, updated.Tests[i]) {
			return fmt.Errorf("test %d would not read back as meant", i+1)
		}
	}
	if len(updated.Tests) != len(tests) || !reflect.DeepEqual(s.others, updated.others) {
		return errors.New("a value outside the tests would change, as through an anchor")
	}
	return nil
}
