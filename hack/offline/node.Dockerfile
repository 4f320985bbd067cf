# Stands in for kindest/node. root/ is kind's own files, with this folder's node/ as /offline.
FROM scratch AS system
ADD debian.tar /
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin container=docker
COPY bin /usr/local/bin
COPY cni /opt/cni/bin
COPY root /
RUN set -eu; \
    chmod +x /usr/local/bin/entrypoint /kind/bin/*; \
    ln -s /usr/local/bin/kubelet /usr/bin/; \
    install -d /etc/kubernetes/manifests /etc/cni/net.d /kind/manifests; \
    ln -s /offline/network.conflist /etc/cni/net.d/; \
    ln -s /offline/default-cni.yaml /offline/default-storage.yaml /kind/manifests/; \
    install -d /offline/patches; \
    for pod in etcd kube-apiserver kube-controller-manager kube-scheduler; do cp /offline/no-probes.yaml "/offline/patches/$pod+json.yaml"; done; \
    ctr oci spec | jq 'del(.process.rlimits) | .hooks.createContainer = [{path: "/kind/bin/mount-product-files.sh"}]' >/etc/containerd/cri-base.json; \
    rm -rf /usr/lib/sysctl.d /etc/systemd/system/*.wants /lib/systemd/system/multi-user.target.wants /lib/systemd/system/local-fs.target.wants; \
    find /lib/systemd/system/sysinit.target.wants -type l ! -name 'systemd-journal*' ! -name systemd-sysctl.service -delete; \
    echo ReadKMsg=no >>/etc/systemd/journald.conf; \
    systemctl enable containerd kubelet undo-mount-hacks

FROM system AS preloaded
COPY pods.tar /
RUN /offline/preload.sh /pods.tar

FROM system AS node
COPY --from=preloaded /var/lib/containerd /var/lib/containerd
STOPSIGNAL SIGRTMIN+3
ENTRYPOINT ["/offline/confine.sh", "/usr/local/bin/entrypoint", "/sbin/init"]
