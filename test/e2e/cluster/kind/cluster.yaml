apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
nodes:
  - role: control-plane
    extraPortMappings:
      # Redis, on a free port of kind's choice.
      - containerPort: 30379
        listenAddress: 127.0.0.1
kubeadmConfigPatches:
  - |
    kind: KubeletConfiguration
    # Scenarios count lines of the controller's log, and the API serves only what has not been rotated away.
    containerLogMaxSize: 1Gi
    # Otherwise the kubelet does not start on a machine with cgroup v1, of which kind only warns.
    failCgroupV1: false
