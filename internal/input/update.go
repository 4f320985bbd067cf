package input

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"go.yaml.in/yaml/v3"

	"argocd-health/internal/yamlnode"
)

// Updated returns the bytes of the suite's file, changed only so far that the tests at the given indexes expect another
// health.
func (s *Suite) Updated(wanted map[int]*health.HealthStatus) ([]byte, error) {
	tests := slices.Clone(s.Tests)
	items, isChanged := make([][]*yaml.Node, len(s.documents)), make([]bool, len(s.documents))
	for i, test := range tests {
		if status, ok := wanted[i]; ok {
			tests[i].HealthStatus, isChanged[test.document] = status, true
		}
		items[test.document] = append(items[test.document], expectation(tests[i].HealthStatus))
	}

	var all []yamlnode.Splice
	offset, line := 0, 1
	for i, doc := range s.documents {
		for ; line < doc.Line; line++ {
			offset += strings.IndexByte(s.file.Text[offset:], '\n') + 1
		}
		offset += strings.Index(s.file.Text[offset:], doc.Text)
		if isChanged[i] {
			splices, err := yamlnode.SetItems(doc.Text, testsKey, items[i])
			if err != nil {
				return nil, err
			}
			for _, splice := range splices {
				all = append(all, yamlnode.Splice{Start: offset + splice.Start, End: offset + splice.End, Text: splice.Text})
			}
		}
		offset, line = offset+len(doc.Text), line+strings.Count(doc.Text, "\n")
	}
	data, err := s.file.spliced(all)
	if err != nil {
		return nil, err
	}
	return data, s.checkMeaning(data, tests)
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
	var updated *Suite
	file, err := read("the new text", bytes.NewReader(data))
	if err == nil {
		updated, err = parseSuite(file)
	}
	if err != nil {
		return fmt.Errorf("%w; edit it by hand", err)
	}
	for i, test := range tests {
		if i >= len(updated.Tests) || !reflect.DeepEqual(test, updated.Tests[i]) {
			return fmt.Errorf("test %d would not read back as meant; edit it by hand", i+1)
		}
	}
	if len(updated.Tests) != len(tests) || !slices.EqualFunc(s.documents, updated.documents, equalButForTests) {
		return errors.New("a value outside the tests would change, as through an anchor; edit it by hand")
	}
	return nil
}

func equalButForTests(a, b Document) bool {
	rest := func(doc Document) map[string]any {
		fields := maps.Clone(doc.Value.(map[string]any))
		delete(fields, testsKey)
		return fields
	}
	return reflect.DeepEqual(rest(a), rest(b))
}
