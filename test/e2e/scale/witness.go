package main

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/pkg/client/clientset/versioned"
)

// witness times how long Applications take to show changes of health. It watches, since polling would blur the times.
type witness struct {
	mu      sync.Mutex
	pending map[*change]bool
	// milliseconds has the delay of each change that has shown.
	milliseconds []float64
}

type change struct {
	part    *unstructured.Unstructured
	to      health.HealthStatusCode
	written time.Time
	shown   chan struct{}
}

// startWitness watches until ctx ends.
func startWitness(ctx context.Context, config *rest.Config) (*witness, error) {
	clients, err := versioned.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	events, err := clients.ArgoprojV1alpha1().Applications(cluster.Namespace).Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	w := &witness{pending: map[*change]bool{}}
	go func() {
		for event := range events.ResultChan() {
			if app, ok := event.Object.(*appv1.Application); ok {
				w.see(app)
			}
		}
	}()
	return w, nil
}

func (w *witness) see(app *appv1.Application) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for c := range w.pending {
		if c.showsIn(app) {
			w.milliseconds = append(w.milliseconds, time.Since(c.written).Seconds()*1000)
			delete(w.pending, c)
			close(c.shown)
		}
	}
}

func (c *change) showsIn(app *appv1.Application) bool {
	if app.Name != c.part.GetNamespace() || app.Status.Health.Status != c.to {
		return false
	}
	// Another resource may have given the Application that health already.
	name := c.part.GetName()
	for _, resource := range app.Status.Resources {
		if resource.Name == name && resource.Health != nil {
			return resource.Health.Status == c.to
		}
	}
	return true
}

// await runs write, and returns once the part's Application shows the health that it gives.
func (w *witness) await(ctx context.Context, part *unstructured.Unstructured, to health.HealthStatusCode, write func() error) error {
	c := &change{part: part, to: to, written: time.Now(), shown: make(chan struct{})}
	w.mu.Lock()
	w.pending[c] = true
	w.mu.Unlock()
	if err := write(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, fixture.WaitTimeout)
	defer cancel()
	select {
	case <-c.shown:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("waiting for %s to show %s as %s: %w", part.GetNamespace(), part.GetName(), to, ctx.Err())
	}
}
