# For the control plane's Pods. On a busy emulated machine these probes kill one that is only slow.
- {op: remove, path: /spec/containers/0/livenessProbe}
- {op: remove, path: /spec/containers/0/startupProbe}
