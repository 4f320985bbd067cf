package cluster

import (
	"errors"
	"os"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

const kubeconfigFile = "kubeconfig"

func (l *local) startControlPlane() error {
	etcdLog, apiServerLog := l.logs[Etcd], l.logs[APIServer]
	l.plane.Etcd = &envtest.Etcd{Path: l.program(Etcd), DataDir: l.path("etcd"), StartTimeout: startTimeout, Out: etcdLog, Err: etcdLog}
	l.plane.APIServer = &envtest.APIServer{Path: l.program(APIServer), CertDir: l.path("certs"), StartTimeout: startTimeout, Out: apiServerLog, Err: apiServerLog}
	// By default the API server looks for a public address to advertise, and fails on a machine that is offline.
	l.plane.APIServer.Configure().Set("advertise-address", loopback).Set("endpoint-reconciler-type", "none")
	if err := l.plane.Start(); err != nil {
		return err
	}

	admin, err := l.plane.AddUser(envtest.User{Name: "admin", Groups: []string{"system:masters"}}, &rest.Config{QPS: -1})
	if err != nil {
		return err
	}
	l.config = admin.Config()
	kubeconfig, err := admin.KubeConfig()
	if err != nil {
		return err
	}
	// A container reads it as another user. The directory keeps everyone else out.
	return errors.Join(os.WriteFile(l.path(kubeconfigFile), kubeconfig, 0o600), os.Chmod(l.path(kubeconfigFile), 0o644))
}
