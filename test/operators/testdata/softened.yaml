# The fixtures in resource_customizations that stock calls Degraded, and we do not. softened_test.go checks both lists.

# These are not Degraded a day later either. The reasons are model-labelled.
forGood:
  _.crossplane.io/_/testdata/rules/10_manual_activation.yaml: >-
    the spec asks for manual activation, so the package waits for a person and is Suspended (crossplane/crossplane internal/controller/pkg/manager/reconciler.go)
  _.crossplane.io/_/testdata/rules/20_operation_retries.yaml: >-
    each failed attempt counts toward retryLimit, and then Succeeded turns False (crossplane/crossplane internal/controller/ops/operation/reconciler.go)
  _.crossplane.io/_/testdata/rules/22_cron_error_outlives_fix.yaml: >-
    the error is of an older spec, and Synced is cleared only when a run starts (crossplane/crossplane internal/controller/ops/cronoperation/reconciler.go)
  _.crossplane.io/_/testdata/rules/22_cron_unpaused.yaml: >-
    the pause is over, and Synced is cleared only when a run starts (crossplane/crossplane internal/controller/ops/cronoperation/reconciler.go)
  _.crossplane.io/_/testdata/rules/22_operation_ignores_pause.yaml: >-
    it has succeeded, and a complete Operation is never reconciled again (crossplane/crossplane internal/controller/ops/operation/reconciler.go)
  apps.kruise.io/AdvancedCronJob/testdata/notScheduled.yaml: >-
    an empty status means unseen, as no status does: the controller's first write sets status.type (openkruise/kruise pkg/controller/advancedcronjob/advancedcronjob_job_controller.go)
  apps.kruise.io/AdvancedCronJob/testdata/waitingForSchedule.yaml: >-
    lastScheduleTime is absent until the first Job, which may be weeks away (openkruise/kruise pkg/controller/advancedcronjob/advancedcronjob_job_controller.go)
  db.atlasgo.io/AtlasMigration/testdata/approval_pending.yaml: >-
    no failure, the plan waits for a person, and a rejection gets another reason (ariga/atlas-operator internal/controller/atlasmigration_controller.go)
  db.atlasgo.io/AtlasSchema/testdata/approval_pending.yaml: >-
    no failure, the plan waits for a person's approval (ariga/atlas-operator internal/controller/atlasschema_controller.go)
  helm.toolkit.fluxcd.io/HelmRelease/testdata/healthy_tested.yaml: >-
    it is Ready, released and tested; stock miscounts the third good condition (fluxcd/helm-controller docs/spec/v2/helmreleases.md)
  opentelemetry.io/OpenTelemetryCollector/testdata/scaled-to-zero.yaml: >-
    0/0 is what spec.replicas asks for (open-telemetry/opentelemetry-operator internal/status/collector/collector.go)
  operators.coreos.com/Subscription/testdata/rules/04_upgrade_awaits_approval.yaml: >-
    it is installed, and the error is a neighbour's, which OLM copies to every Subscription in the namespace (operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go)
  operators.coreos.com/Subscription/testdata/rules/09_neighbour_rejected.yaml: >-
    it is installed, and the error is a neighbour's, which OLM copies to every Subscription in the namespace (operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go)
  operators.coreos.com/Subscription/testdata/rules/09_neighbour_unpack_failed.yaml: >-
    it is installed and its own catalog is healthy; OLM copies a failed unpack to every Subscription in the namespace (operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go)
  operators.coreos.com/Subscription/testdata/rules/09_other_catalogs_down.yaml: >-
    it is installed, and catalogHealth shows that only other catalogs are down (operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/subscription/state.go)
  operators.coreos.com/Subscription/testdata/rules/09_unpacking_outlives_upgrade.yaml: >-
    the upgrade is installed, and the complaint about the replaced CSV stays until the next clean resolution (operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go)
  postgresql.cnpg.io/Cluster/testdata/cluster_supervised.yaml: >-
    the spec asks the operator to wait for a person's switchover, and the primary keeps running (cloudnative-pg/cloudnative-pg internal/controller/cluster_upgrade.go)

# These are Progressing at first, and Degraded a day later.
forTheGrace:
  - _.crossplane.io/_/testdata/iam_role/ReconcileError.yaml
  - _.crossplane.io/_/testdata/pkg_provider/degraded_healthy.yaml
  - _.crossplane.io/_/testdata/pkg_provider/degraded_installed.yaml
  - _.crossplane.io/_/testdata/provider_degraded.yaml
  - _.crossplane.io/_/testdata/rules/05_recent_stale_synced.yaml
  - _.crossplane.io/_/testdata/rules/06_invalid_pipeline.yaml
  - _.crossplane.io/_/testdata/rules/06_passive_not_synced.yaml
  - _.crossplane.io/_/testdata/rules/06_recent_error.yaml
  - _.crossplane.io/_/testdata/rules/12_recent_health_unknown.yaml
  - _.crossplane.io/_/testdata/rules/12_recent_unpacking.yaml
  - _.crossplane.io/_/testdata/rules/21_cannot_start_run.yaml
  - _.crossplane.io/_/testdata/rules/21_recent_error.yaml
  - _.crossplane.io/_/testdata/rules/27_recent_invalid_while_creating.yaml
  - _.crossplane.io/_/testdata/rules/27_recent_missing_composition.yaml
  - _.crossplane.io/_/testdata/rules/27_recent_missing_provider_config.yaml
  - _.crossplane.io/_/testdata/rules/27_recent_reconcile_pending.yaml
  - _.crossplane.io/_/testdata/rules/27_recent_unresolved_object_reference.yaml
  - _.crossplane.io/_/testdata/rules/27_recent_unsynced_while_creating.yaml
  - _.crossplane.io/_/testdata/rules/27_unsynced_once_ready.yaml
  - _.upbound.io/_/testdata/rules/27_recent_unresolved_reference.yaml
  - acid.zalan.do/postgresql/testdata/blank_status.yaml
  - apps.kruise.io/CloneSet/testdata/rolling_out.yaml
  - apps.kruise.io/DaemonSet/testdata/degraded.yaml
  - apps.kruise.io/StatefulSet/testdata/rolling_out.yaml
  - apps.openshift.io/DeploymentConfig/testdata/degraded.yaml
  - beat.k8s.elastic.co/Beat/testdata/ready_red.yaml
  - camel.apache.org/Integration/testdata/rolling_out.yaml
  - ceph.rook.io/CephCluster/testdata/creating_with_warning.yaml
  - cert-manager.io/Certificate/testdata/just_created.yaml
  - cert-manager.io/Certificate/testdata/just_edited.yaml
  - cert-manager.io/Certificate/testdata/just_repaired.yaml
  - cluster.x-k8s.io/Cluster/testdata/upgrade.yaml
  - cluster.x-k8s.io/MachineHealthCheck/testdata/degraded_expectedMachines.yaml
  - core.spinkube.dev/SpinApp/testdata/first-pod-starting.yaml
  - db.atlasgo.io/AtlasMigration/testdata/getting_dev_db.yaml
  - db.atlasgo.io/AtlasSchema/testdata/getting_dev_db.yaml
  - gateway.networking.k8s.io/Gateway/testdata/listener_pending.yaml
  - helm.toolkit.fluxcd.io/HelmRelease/testdata/awaiting_dependency.yaml
  - helm.toolkit.fluxcd.io/HelmRelease/testdata/awaiting_source.yaml
  - helm.toolkit.fluxcd.io/HelmRelease/testdata/awaiting_tests.yaml
  - iam.aws.crossplane.io/Role/testdata/ReconcileError.yaml
  - image.toolkit.fluxcd.io/ImagePolicy/testdata/first_run.yaml
  - image.toolkit.fluxcd.io/ImageRepository/testdata/first_run.yaml
  - image.toolkit.fluxcd.io/ImageUpdateAutomation/testdata/not_ready_yet.yaml
  - kafka.banzaicloud.io/KafkaCluster/testdata/configuring.yaml
  - karpenter.sh/NodePool/testdata/node_class_unknown.yaml
  - keda.sh/ScaledJob/testdata/keda-initialized.yaml
  - kubevirt.io/VirtualMachineInstance/testdata/probe_not_passed.yaml
  - kustomize.toolkit.fluxcd.io/Kustomization/testdata/awaiting_dependency.yaml
  - kustomize.toolkit.fluxcd.io/Kustomization/testdata/awaiting_source.yaml
  - kyverno.io/ClusterPolicy/testdata/not_in_webhook.yaml
  - kyverno.io/Policy/testdata/not_in_webhook.yaml
  - logstash.k8s.elastic.co/Logstash/testdata/red.yaml
  - monitoring.coreos.com/Alertmanager/testdata/degraded.yaml
  - monitoring.coreos.com/Alertmanager/testdata/degraded_paused.yaml
  - monitoring.coreos.com/Alertmanager/testdata/first_pod.yaml
  - monitoring.coreos.com/Prometheus/testdata/degraded.yaml
  - monitoring.coreos.com/Prometheus/testdata/degraded_paused.yaml
  - monitoring.coreos.com/Prometheus/testdata/first_pod.yaml
  - monitoring.coreos.com/ThanosRuler/testdata/degraded.yaml
  - monitoring.coreos.com/ThanosRuler/testdata/degraded_paused.yaml
  - monitoring.coreos.com/ThanosRuler/testdata/first_pod.yaml
  - notification.toolkit.fluxcd.io/Receiver/testdata/not_ready_yet.yaml
  - opentelemetry.io/OpenTelemetryCollector/testdata/degraded.yaml
  - operators.coreos.com/Subscription/testdata/catalog_sources_unhealthy.yaml
  - operators.coreos.com/Subscription/testdata/resolution_failed.yaml
  - operators.coreos.com/Subscription/testdata/rules/03_catalog_not_found.yaml
  - operators.coreos.com/Subscription/testdata/rules/03_recent_catalog_starting.yaml
  - operators.coreos.com/Subscription/testdata/rules/03_recent_missing_catalog.yaml
  - operators.coreos.com/Subscription/testdata/rules/06_recent_upgrade_beside_an_error.yaml
  - operators.coreos.com/Subscription/testdata/rules/06_rejected_while_awaiting_approval.yaml
  - operators.coreos.com/Subscription/testdata/rules/07_recent_upgrade_pending.yaml
  - operators.coreos.com/Subscription/testdata/rules/08_recent_channel_corrected.yaml
  - operators.coreos.com/Subscription/testdata/rules/08_recent_package_corrected.yaml
  - operators.coreos.com/Subscription/testdata/rules/08_recent_rejection.yaml
  - operators.coreos.com/Subscription/testdata/rules/08_recent_starting_csv_removed.yaml
  - operators.coreos.com/Subscription/testdata/rules/08_rejected.yaml
  - operators.coreos.com/Subscription/testdata/rules/08_rejection_is_renewed.yaml
  - operators.coreos.com/Subscription/testdata/rules/11_conflict.yaml
  - operators.coreos.com/Subscription/testdata/rules/11_orphaned_csv.yaml
  - operators.coreos.com/Subscription/testdata/rules/11_recent_catalog_unreachable.yaml
  - operators.coreos.com/Subscription/testdata/rules/11_recent_conflict.yaml
  - operators.coreos.com/Subscription/testdata/rules/11_recent_neighbour_installing.yaml
  - operators.coreos.com/Subscription/testdata/rules/11_recent_other_catalogs_down.yaml
  - pkg.crossplane.io/Provider/testdata/degraded_healthy.yaml
  - pkg.crossplane.io/Provider/testdata/degraded_installed.yaml
  - policies.kyverno.io/ImageValidatingPolicy/testdata/not_in_webhook.yaml
  - policies.kyverno.io/MutatingPolicy/testdata/not_in_webhook.yaml
  - policies.kyverno.io/NamespacedImageValidatingPolicy/testdata/not_in_webhook.yaml
  - policies.kyverno.io/NamespacedMutatingPolicy/testdata/not_in_webhook.yaml
  - policies.kyverno.io/NamespacedValidatingPolicy/testdata/not_in_webhook.yaml
  - policies.kyverno.io/ValidatingPolicy/testdata/not_in_webhook.yaml
  - policy.open-cluster-management.io/Policy/testdata/pending_dependencies.yaml
  - policy/PodDisruptionBudget/testdata/degraded.yaml
  - postgresql.cnpg.io/Cluster/testdata/cluster_hibernating.yaml
  - postgresql.cnpg.io/Cluster/testdata/cluster_major_upgrade.yaml
  - postgresql.cnpg.io/Cluster/testdata/cluster_restart.yaml
  - pxc.percona.com/PerconaXtraDBCluster/testdata/stopping.yaml
  - services.cloud.sap.com/ServiceBinding/testdata/creating.yaml
  - services.cloud.sap.com/ServiceInstance/testdata/creating.yaml
  - serving.kserve.io/InferenceService/testdata/blank_transition.yaml
  - serving.kserve.io/LLMInferenceService/testdata/rolling_out.yaml
  - source.toolkit.fluxcd.io/Bucket/testdata/not_ready_yet.yaml
  - source.toolkit.fluxcd.io/GitRepository/testdata/not_ready_yet.yaml
  - source.toolkit.fluxcd.io/HelmChart/testdata/awaiting_source.yaml
  - source.toolkit.fluxcd.io/HelmChart/testdata/not_ready_yet.yaml
  - source.toolkit.fluxcd.io/HelmRepository/testdata/not_ready_yet.yaml
  - source.toolkit.fluxcd.io/OCIRepository/testdata/not_ready_yet.yaml
