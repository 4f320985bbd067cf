# kind creates whatever this file holds. One node needs no more network than network.conflist.
apiVersion: v1
kind: ConfigMap
metadata: {name: no-network-plugin, namespace: kube-system}
