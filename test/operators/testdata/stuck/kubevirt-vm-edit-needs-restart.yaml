# want: Healthy
# why: observedGeneration is copied from the running instance, and only desiredGeneration follows the spec. A change to the template waits for a restart that nobody has to order. The machine runs and is Ready.
# source: kubevirt/kubevirt pkg/virt-controller/watch/vm/vm.go
# age: 1440
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata:
  name: ledger
  namespace: finance
  generation: 3
spec:
  runStrategy: Always
  template:
    spec:
      domain:
        cpu: {cores: 4}
        devices: {}
status:
  created: true
  ready: true
  printableStatus: Running
  observedGeneration: 2
  desiredGeneration: 3
  conditions:
    - type: Ready
      status: "True"
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: RestartRequired
      status: "True"
      message: "The template changed in a way that cannot be applied live"
      lastTransitionTime: "2026-03-02T10:00:00Z"
