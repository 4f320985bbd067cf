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
	tests, items := slices.Clone(s.Tests), make([][]*yaml.Node, len(s.documents))
	for i, test := range tests {
		if status, ok := wanted[i]; ok {
			tests[i].HealthStatus = status
		}
		items[test.document] = append(items[test.document], expectation(tests[i].HealthStatus))
	}
	data, err := s.reread()
	if err != nil {
		return nil, err
	}
	// Neither way fails, as the file has been read. A byte order mark stays in the text.
	encoding, _, _ := charset.DetermineEncoding(data, "text/plain; charset=utf-8")
	saved, _ := encoding.NewDecoder().String(string(data))
	data, _ = encoding.NewEncoder().Bytes(s.setItems(saved, items))
	if err := s.checkMeaning(data, tests); err != nil {
		return nil, fmt.Errorf("%w; edit it by hand", err)
	}
	return data, nil
}

// setItems gives each document its items. saved is the suite's text with the line ends that it has on disk.
func (s *Suite) setItems(saved string, items [][]*yaml.Node) []byte {
	rest, line := strings.TrimPrefix(saved, "\uFEFF"), 1
	edited, text := []byte(strings.TrimSuffix(saved, rest)), s.text
	// take cuts some bytes off text, and returns them as they were saved.
	take := func(count int) string {
		from := rest
		for range count {
			if strings.HasPrefix(rest, "\r\n") {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		text, line = text[count:], line+strings.Count(text[:count], "\n")
		return from[:len(from)-len(rest)]
	}
	for i, doc := range s.documents {
		for line < doc.Line {
			edited = append(edited, take(strings.IndexByte(text, '\n')+1)...)
		}
		edited = append(edited, take(strings.Index(text, doc.Text))...)
		edited = append(edited, yamlnode.SetItems(take(len(doc.Text)), testsKey, items[i])...)
	}
	return append(edited, rest...)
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
	isSame := func(a, b Document) bool { return reflect.DeepEqual(a.Value, b.Value) }
	if len(updated.Tests) != len(tests) || !slices.EqualFunc(s.documents, updated.documents, isSame) {
		return errors.New("a value outside the tests would change, as through an anchor")
	}
	return nil
}
