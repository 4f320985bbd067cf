# Stands in for the stock image. It lacks the web UI, Helm, Kustomize and Git LFS.
FROM scratch AS base
ADD debian.tar /
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin USER=argocd ARGOCD_USER_ID=999 GRPC_ENABLE_TXT_SERVICE_CONFIG=false
COPY bin /usr/local/bin
RUN set -eu; \
    echo 'argocd:x:999:999::/home/argocd:/bin/sh' >>/etc/passwd; \
    echo 'argocd:x:999:' >>/etc/group; \
    install -d -o 999 -g 0 -m 775 /home/argocd; \
    install -d /app/config/ssh /app/config/tls /app/config/gpg/source; \
    install -d -o 999 -m 700 /app/config/gpg/keys; \
    touch /app/config/ssh/ssh_known_hosts; \
    ln -s /app/config/ssh/ssh_known_hosts /etc/ssh/; \
    git config --system safe.bareRepository explicit; \
    for part in application-controller applicationset-controller cmp-server commit-server dex k8s-auth notifications repo-server server; do \
        ln -s /usr/local/bin/argocd "/usr/local/bin/argocd-$part"; \
    done
USER 999
WORKDIR /home/argocd
ENTRYPOINT ["/usr/bin/tini", "--"]
