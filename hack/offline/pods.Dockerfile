# What the node runs besides Argo CD. kubeadm names a command for the programs in the first image, and none for the rest.
FROM scratch AS kubernetes
ADD debian.tar /
COPY bin /usr/local/bin
ENV PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

FROM kubernetes AS pause
ENTRYPOINT ["catatonit", "-P"]

FROM kubernetes AS coredns
ENTRYPOINT ["coredns"]

FROM kubernetes AS redis
ENTRYPOINT ["redis-server"]
