// Package healthobserver forwards to healthreport, for programs that were written against it.
//
// Deprecated: use healthreport.
package healthobserver

import (
	"github.com/prometheus/client_golang/prometheus"
	log "github.com/sirupsen/logrus"

	"argocd-health/controller/healthreport"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Observer is healthreport.Observer.
type Observer = healthreport.Observer

// For is healthreport.Observe.
func For(overrides map[string]appv1.ResourceOverride, logCtx *log.Entry) *Observer {
	return healthreport.Observe(overrides, logCtx)
}

// Register is healthreport.Register.
func Register(registry prometheus.Registerer) {
	healthreport.Register(registry)
}

// ForgetRemovedKeys is healthreport.ForgetRemovedKeys.
func ForgetRemovedKeys(overrides map[string]appv1.ResourceOverride) {
	healthreport.ForgetRemovedKeys(overrides)
}
