package healthcheck

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// catchUp is when an operator advances observedGeneration after an edit, by its source.
type catchUp int

const (
	// notShown is for every kind that is not listed. Some never catch up: a VirtualMachine has the number of its
	// instance, and a FlinkDeployment keeps the old one after a rejected spec.
	notShown catchUp = iota
	// onSuccess means that a failure may keep the old number, and then does not look Healthy.
	onSuccess
	// usually means after a failure too, but for a few ways to stay behind.
	usually
	always
)

// catchUps is by group, or by group and version. Each comment names the file that shows it.
var catchUps = map[string]struct {
	when  catchUp
	kinds string
}{
	"bitnami.com":                     {always, "SealedSecret"},                                                       // pkg/controller/controller.go
	"capabilities.3scale.net":         {always, "CustomPolicyDefinition DeveloperUser OpenAPI"},                       // *_status_reconciler.go
	"cert-manager.io":                 {always, "Certificate ClusterIssuer Issuer"},                                   // readiness_controller.go, issuers/sync.go
	"trust.cert-manager.io":           {usually, "Bundle"},                                                            // pkg/bundle/bundle.go: not if a list fails
	"cluster.x-k8s.io/v1beta2":        {always, "Cluster Machine MachineDeployment MachineHealthCheck MachinePool"},   // util/paused/paused.go
	"addons.cluster.x-k8s.io/v1beta2": {always, "ClusterResourceSet"},                                                 // util/paused/paused.go
	"db.atlasgo.io":                   {always, "AtlasMigration AtlasSchema"},                                         // api/v1alpha1/atlas*_types.go
	"grafana.integreatly.org":         {usually, "GrafanaDashboard GrafanaDatasource GrafanaFolder"},                  // *_controller.go: not if an old uid cannot be deleted
	"kafka.strimzi.io":                {always, "Kafka KafkaBridge KafkaConnect KafkaConnector KafkaTopic KafkaUser"}, // AbstractOperator.java
	"karpenter.sh":                    {always, "NodePool"},                                                           // nodepool/validation/controller.go
	"karpenter.k8s.aws":               {always, "EC2NodeClass"},                                                       // nodeclass/controller.go
	"kubernetes-client.io":            {always, "ExternalSecret"},                                                     // lib/poller.js
	"monitoring.coreos.com":           {always, "Alertmanager Prometheus ThanosRuler"},                                // pkg/operator/resource_reconciler.go
	"operator.knative.dev":            {always, "KnativeEventing KnativeServing"},                                     // knativeserving.go
	"serving.knative.dev":             {always, "Service"},                                                            // reconciler/reconcile_common.go
	"operator.openshift.io":           {always, "IngressController"},                                                  // controller/ingress/controller.go
	"opentelemetry.io":                {usually, "OpenTelemetryCollector"},                                            // opentelemetrycollector_controller.go: not if no manifest can be built

	// Flux: internal/controller/*_controller.go. A HelmRelease stays behind if its HelmChart cannot be applied.
	"helm.toolkit.fluxcd.io":         {usually, "HelmRelease"},
	"image.toolkit.fluxcd.io":        {always, "ImagePolicy ImageRepository ImageUpdateAutomation"},
	"kustomize.toolkit.fluxcd.io":    {always, "Kustomization"},
	"notification.toolkit.fluxcd.io": {always, "Receiver"},
	"source.toolkit.fluxcd.io":       {always, "Bucket GitRepository HelmChart HelmRepository OCIRepository"},

	// Elastic: common/unmanaged.go. A deprecated annotation still pauses them, and the status does not say so.
	"beat.k8s.elastic.co":          {usually, "Beat"},
	"elasticsearch.k8s.elastic.co": {usually, "Elasticsearch"},
	"logstash.k8s.elastic.co":      {usually, "Logstash"},

	"apps.openshift.io": {onSuccess, "DeploymentConfig"},                                                           // deploymentconfig_controller.go
	"coralogix.com":     {onSuccess, "Alert RecordingRuleGroupSet"},                                                // coralogix_reconciler.go
	"policy":            {onSuccess, "PodDisruptionBudget"},                                                        // pkg/controller/disruption/disruption.go
	"psmdb.percona.com": {onSuccess, "PerconaServerMongoDB"},                                                       // perconaservermongodb/status.go
	"pxc.percona.com":   {onSuccess, "PerconaXtraDBCluster"},                                                       // pxc/status.go
	"rabbitmq.com":      {onSuccess, "Binding Exchange Permission Policy Queue RabbitmqCluster Shovel User Vhost"}, // topology_controller.go, rabbitmqcluster_controller.go
}

func catchUpOf(gvk schema.GroupVersionKind) catchUp {
	entry, ok := catchUps[gvk.Group]
	if !ok {
		entry = catchUps[gvk.GroupVersion().String()]
	}
	if !slices.Contains(strings.Fields(entry.kinds), gvk.Kind) {
		return notShown
	}
	return entry.when
}

// StaleGuard is what the stale guard does for a kind.
type StaleGuard struct {
	// Acts is whether it replaces Healthy, and Failures whether it replaces Degraded too.
	Acts, Failures bool
	// Limited is whether it gives Healthy back when the grace ends, since the operator may stay behind.
	Limited bool
}

// StaleGuardOf returns the zero StaleGuard for a kind that is not known to catch up.
func StaleGuardOf(gvk schema.GroupVersionKind) StaleGuard {
	when := catchUpOf(gvk)
	return StaleGuard{Acts: when != notShown, Failures: when >= usually, Limited: when == usually}
}
