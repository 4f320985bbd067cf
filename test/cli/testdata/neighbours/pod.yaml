apiVersion: v1
kind: Pod
metadata:
  name: db-0
  creationTimestamp: "2020-01-01T00:00:00Z"
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db}]
spec: {restartPolicy: Always}
status:
  phase: Running
  conditions: [{type: Ready, status: "False", lastTransitionTime: "2020-01-01T00:01:00Z"}]
  containerStatuses: [{name: db, state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}}]
