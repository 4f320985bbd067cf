package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	bucket = `---
apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata: {name: %s}
spec: {deletionPolicy: Delete, providerConfigRef: {name: default}, forProvider: {region: eu-west-1, tags: {team: web}}}
`
	ready = `status:
  atProvider: {arn: "arn:aws:s3:::bucket", id: bucket, region: eu-west-1, requestPayer: BucketOwner, tags: {team: web}}
  conditions:
  - {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2026-01-01T00:00:00Z"}
  - {type: LastAsyncOperation, status: "True", reason: Success, lastTransitionTime: "2026-01-01T00:00:00Z"}
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
`
)

// deploy makes an Application of ready Buckets. It creates them itself, since a sync would take far longer.
func deploy(ctx context.Context, argo *fixture.ArgoCD, size int) (*fixture.App, error) {
	// This brings the CRD and a namespace.
	first, err := argo.CreateApp(ctx, fmt.Sprintf(bucket, "first"))
	if err == nil {
		err = first.AwaitSynced(ctx)
	}
	if err != nil {
		return nil, err
	}
	app, namespace := &appv1.Application{Name: "large", Namespace: cluster.Namespace}, first.Name

	var manifests strings.Builder
	var creating errgroup.Group
	creating.SetLimit(8)
	for i := range size {
		name := fmt.Sprint("bucket-", i)
		fmt.Fprintf(&manifests, bucket, name)
		creating.Go(func() error {
			obj := &unstructured.Unstructured{}
			if err := yaml.Unmarshal(fmt.Appendf(nil, bucket+ready, name), obj); err != nil {
				return err
			}
			obj.SetNamespace(namespace)
			obj.SetAnnotations(map[string]string{common.AnnotationKeyAppInstance: fmt.Sprintf("%s:s3.aws.upbound.io/Bucket:%s/%s", app.Name, namespace, name)})
			return argo.Kube.Create(ctx, obj)
		})
	}
	if err := creating.Wait(); err != nil {
		return nil, err
	}
	repoURL, err := argo.Publish(ctx, app.Name, []byte(manifests.String()))
	if err != nil {
		return nil, err
	}
	app.Spec = appv1.ApplicationSpec{
		Project:     appv1.DefaultAppProjectName,
		Source:      &appv1.ApplicationSource{RepoURL: repoURL, Path: "."},
		Destination: appv1.ApplicationDestination{Server: appv1.KubernetesInternalAPIServerAddr, Namespace: namespace},
	}
	return argo.App(app.Name), argo.Kube.Create(ctx, app)
}

// checkAllAreLive makes sure that the time was spent on judging: a missing resource costs nothing.
func checkAllAreLive(app *fixture.App, size int) error {
	tree, err := app.Tree()
	if err != nil {
		return err
	}
	healthy := 0
	for _, node := range tree.Nodes {
		if node.Health != nil && node.Health.Status == health.HealthStatusHealthy {
			healthy++
		}
	}
	if healthy != size {
		return fmt.Errorf("%d resources of %d are Healthy", healthy, size)
	}
	return nil
}
