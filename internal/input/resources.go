package input

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// A malformed kind or apiVersion is refused. It would match no check, and so pass unnoticed.
var (
	validKind       = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]*$`)
	validAPIVersion = regexp.MustCompile(`^([a-z0-9][a-z0-9.-]*/)?[a-z0-9-]+$`)
)

// Reader reads resources from files, directories and standard input.
type Reader struct {
	Stdin io.Reader
	// Skipped is told of each document in a directory that is no resource, such as a chart's values.
	Skipped func(Document)
}

// Visit is given resources one at a time, so that they need not all be kept.
type Visit func(*unstructured.Unstructured)

// Each visits the resources in paths, in order. An empty input is an error, because a command that fails leaves an
// empty pipe. An empty List is not.
func (r Reader) Each(paths []string, visit Visit) error {
	for _, path := range paths {
		if err := r.eachInPath(path, visit); err != nil {
			return err
		}
	}
	return nil
}

func (r Reader) eachInPath(path string, visit Visit) error {
	if !IsDir(path) {
		file, err := Read(path, r.Stdin)
		if err != nil {
			return err
		}
		return file.EachResource(visit)
	}
	paths, err := Find(path, isManifest)
	if err != nil {
		return err
	}
	total := 0
	for _, path := range paths {
		file, err := ReadFile(path)
		if err != nil {
			return err
		}
		count, err := file.each(visit, r.Skipped)
		if err != nil {
			return err
		}
		total += count
	}
	if total == 0 {
		return fmt.Errorf("%s: no resources found in %s files", path, strings.Join(extensions, ", "))
	}
	return nil
}

// EachResource visits the resources of a file that must hold nothing else.
func (f File) EachResource(visit Visit) error {
	count, err := f.each(visit, nil)
	if err == nil && count == 0 {
		return fmt.Errorf("%s: no resources found", f.Name)
	}
	return err
}

// each returns how many documents were resources or lists. With no skip function, any other is an error.
func (f File) each(visit Visit, skip func(Document)) (int, error) {
	count, budget := 0, newBudget(f.Text)
	for doc, err := range f.documents(budget.decodeOrCut) {
		if err != nil {
			return 0, err
		}
		switch items, isCut := doc.Value.([]itemText); {
		case skip != nil && !isCut && !looksLikeResource(doc.Value):
			skip(doc)
			continue
		case isRepeated(doc.Text, "kind") && isRepeated(doc.Text, "metadata"):
			// YAML lets the last of two equal keys win, which here would lose a whole resource.
			err = errors.New(`kind and metadata appear twice; put a line "---" between resources`)
		case isCut:
			err = budget.flattenCut(doc, items, visit)
		default:
			err = flatten(doc.Value, visit)
		}
		if err != nil {
			return 0, fmt.Errorf("%s: %w", doc, err)
		}
		count++
	}
	return count, nil
}

func looksLikeResource(value any) bool {
	if items, ok := value.([]any); ok {
		return slices.ContainsFunc(items, looksLikeResource)
	}
	fields, _ := value.(map[string]any)
	return fields["kind"] != nil || fields["metadata"] != nil
}

// isRepeated reports whether a key begins two lines.
func isRepeated(text, key string) bool {
	count := strings.Count(text, "\n"+key+":")
	return count > 1 || count == 1 && strings.HasPrefix(text, key+":")
}

// flatten visits a resource, or the items of a list.
func flatten(value any, visit Visit) error {
	if items, ok := value.([]any); ok {
		return flattenItems(items, 0, visit)
	}
	fields, ok := value.(map[string]any)
	if !ok {
		return errors.New("it is not a Kubernetes resource: want a mapping with apiVersion and kind")
	}
	obj := &unstructured.Unstructured{Object: fields}
	// A list has no name, which tells it from a custom resource that has items of its own.
	itemKind := strings.TrimSuffix(obj.GetKind(), "List")
	if items, ok := fields["items"].([]any); ok && obj.GetName() == "" || obj.GetKind() == "List" && (ok || fields["items"] == nil) {
		for _, item := range items {
			// The API server leaves the type out of the items of a DeploymentList.
			if item, ok := item.(map[string]any); ok && itemKind != "" && itemKind != obj.GetKind() && item["kind"] == nil {
				item["apiVersion"], item["kind"] = obj.GetAPIVersion(), itemKind
			}
		}
		return flattenItems(items, 0, visit)
	}
	if err := validate(obj); err != nil {
		return err
	}
	visit(obj)
	return nil
}

func flattenItems(items []any, from int, visit Visit) error {
	for i := from; i < len(items); i++ {
		if err := flatten(items[i], visit); err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}

func validate(obj *unstructured.Unstructured) error {
	switch {
	case obj.GetKind() == "":
		return errors.New("kind is missing, or is not a string")
	case obj.GetKind() == "List":
		return errors.New("the items of a List must be a sequence")
	case !validKind.MatchString(obj.GetKind()):
		return fmt.Errorf("kind %+q is not made of letters and digits", obj.GetKind())
	case obj.GetAPIVersion() == "":
		return errors.New("apiVersion is missing, or is not a string")
	case !validAPIVersion.MatchString(obj.GetAPIVersion()):
		return fmt.Errorf("apiVersion %+q is not GROUP/VERSION in lower case", obj.GetAPIVersion())
	}
	metadata, ok := obj.Object["metadata"].(map[string]any)
	if !ok && obj.Object["metadata"] != nil {
		return errors.New("metadata is not a mapping")
	}
	// With one value that is not a string, Argo CD would see no annotations at all, not even a hook's.
	if _, _, err := unstructured.NestedNullCoercingStringMap(metadata, "annotations"); err != nil && metadata["annotations"] != nil {
		return errors.New("metadata.annotations must hold only strings; quote values such as true and 1")
	}
	return nil
}
