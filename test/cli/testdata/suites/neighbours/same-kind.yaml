{apiVersion: example.org/v1, kind: Backup, metadata: {name: copy}, spec: {of: {group: example.org, kind: Backup, name: first}}}
---
{apiVersion: example.org/v1, kind: Backup, metadata: {name: first}}
