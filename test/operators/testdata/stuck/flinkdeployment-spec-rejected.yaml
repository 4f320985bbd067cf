# want: Degraded or Healthy
# why: When validation refuses a new spec, the operator records the error and goes on with the last good spec under the old generation. The old job runs. Degraded is the better answer; nothing is in progress.
# source: apache/flink-kubernetes-operator flink-kubernetes-operator/src/main/java/org/apache/flink/kubernetes/operator/reconciler/ReconciliationUtils.java
# age: 1440
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: clicks
  namespace: streams
  generation: 3
spec:
  flinkVersion: v1_20
  job: {jarURI: "local:///jobs/clicks.jar", parallelism: 0, state: running, upgradeMode: stateless}
status:
  observedGeneration: 2
  lifecycleState: STABLE
  jobManagerDeploymentStatus: READY
  error: '{"type":"org.apache.flink.kubernetes.operator.exception.ValidationException","message":"A parallelism of 0 is not allowed"}'
  jobStatus: {jobName: clicks, state: RUNNING}
  reconciliationStatus: {state: DEPLOYED}
