  # More kubeadmConfigPatches for test/e2e/cluster/kind/cluster.yaml.
  - |
    kind: KubeletConfiguration
    # It then stops where it would have written a kernel setting.
    protectKernelDefaults: true
    # A guest of QEMU 7.2 can hang when the first CPU limit makes its kernel patch the scheduler.
    cpuCFSQuota: false
  # An emulated machine can stall for longer than these allow by default.
  - |
    kind: InitConfiguration
    timeouts: {controlPlaneComponentHealthCheck: 15m, kubeletHealthCheck: 15m, kubernetesAPICall: 5m}
    patches: {directory: /offline/patches}
  - |
    kind: ClusterConfiguration
    controllerManager: {extraArgs: {leader-elect: "false"}}
    scheduler: {extraArgs: {leader-elect: "false"}}
