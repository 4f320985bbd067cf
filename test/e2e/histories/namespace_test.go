package histories

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// namespace mirrors the resources of one Application. Only a move and the gateway write to them, and each holds the
// lock meanwhile, so the mirror is exact, and no sync gets between the writes of one move.
type namespace struct {
	sync.Mutex
	site      *site
	resources []resource

	objects map[string]*unstructured.Unstructured
	// writes are the controller's, in this step.
	writes []write
	// err is the first response that could not be mirrored.
	err error
}

type write struct {
	method, name string
	hook         bool
	// destroys is a deletion of an object that was there before the step.
	destroys bool
	// past is a resource of an earlier wave that was not ready.
	past string
}

func (w write) String() string {
	if w.past != "" {
		return fmt.Sprintf("%s %s (past %s)", w.method, w.name, w.past)
	}
	return w.method + " " + w.name
}

// record takes the response to a write of the controller's. A creation has no name in its path.
func (n *namespace) record(method, name string, response []byte) {
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(response); err != nil {
		n.err = fmt.Errorf("reading the response to %s %s: %w", method, name, err)
		return
	}
	if name == "" {
		name = object.GetName()
	}
	n.objects[name] = object
	if (method == http.MethodDelete || object.GetDeletionTimestamp() != nil) && len(object.GetFinalizers()) == 0 {
		delete(n.objects, name)
	}

	w := write{method: method, name: name}
	w.destroys = method == http.MethodDelete && !slices.ContainsFunc(n.writes, func(earlier write) bool { return earlier.name == name })
	for _, r := range n.resources {
		if r.name == name {
			w.hook = r.phase != ""
			// Other writes to a hook only clear it away.
			if method == http.MethodPost || method != http.MethodDelete && !w.hook {
				w.past = n.unreadyBefore(r)
			}
		}
	}
	n.writes = append(n.writes, w)
}

func (n *namespace) unreadyBefore(later resource) string {
	if later.phase == synccommon.HookTypeSyncFail {
		return ""
	}
	for _, r := range n.resources {
		if object := n.objects[r.name]; r.phase == "" && r.wave < later.wave && (object == nil || !n.site.world.Load().isReady(object)) {
			return r.name
		}
	}
	return ""
}

// patch reports whether it changed the object. The caller holds the lock.
func (n *namespace) patch(ctx context.Context, name, patch string) (bool, error) {
	object := n.objects[name]
	if object == nil {
		return false, nil
	}
	version := object.GetResourceVersion()
	err := n.site.Kube.Patch(ctx, object, client.RawPatch(types.MergePatchType, []byte(patch)))
	return object.GetResourceVersion() != version, err
}

// delete is for an object with no finalizer. The caller holds the lock.
func (n *namespace) delete(ctx context.Context, name string) (bool, error) {
	object := n.objects[name]
	if object == nil {
		return false, nil
	}
	delete(n.objects, name)
	return true, n.site.Kube.Delete(ctx, object)
}

// snapshot is what tells whether a namespace has changed.
type snapshot struct {
	// versions has each object's resourceVersion.
	versions map[string]string
	writes   int
	// finalizing is whether a deleted object is kept by a finalizer.
	finalizing bool
}

func (n *namespace) snapshot() (snapshot, error) {
	n.Lock()
	defer n.Unlock()
	s := snapshot{versions: map[string]string{}, writes: len(n.writes)}
	for name, object := range n.objects {
		s.versions[name] = object.GetResourceVersion()
		s.finalizing = s.finalizing || object.GetDeletionTimestamp() != nil
	}
	return s, n.err
}

func (n *namespace) list() []*unstructured.Unstructured {
	n.Lock()
	defer n.Unlock()
	return slices.Collect(maps.Values(n.objects))
}

// takeWrites ends a step.
func (n *namespace) takeWrites() (writes []write) {
	n.Lock()
	defer n.Unlock()
	writes, n.writes = n.writes, nil
	return writes
}
