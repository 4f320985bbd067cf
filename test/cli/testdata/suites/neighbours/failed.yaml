{apiVersion: example.org/v1, kind: Backup, metadata: {name: nightly}, spec: {of: {apiVersion: v1, kind: Pod, name: db}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: db}, status: {phase: Failed, message: evicted}}
