package builtins

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
)

// Each row gives states of one field of a resource that is Ready, separated by commas.
var providerStates = []struct{ group, kind, field, failed, inProgress, harmless string }{
	{"helm.crossplane.io", "Release", "state", "failed,error", "pending-install,pending-upgrade,pending-rollback", "deployed,superseded"},
	{"acm.aws.upbound.io", "Certificate", "status", "VALIDATION_TIMED_OUT,REVOKED,EXPIRED,FAILED", "", "ISSUED,PENDING_VALIDATION"},
	{"cloudfront.aws.upbound.io", "Distribution", "status", "", "InProgress", "Deployed"},
	{
		"rds.aws.upbound.io", "Instance", "status",
		"storage-full,restore-error,insufficient-capacity,incompatible-network,inaccessible-encryption-credentials-recoverable,incompatible- x",
		"upgrading,rebooting,starting,modifying",
		"available,stopped,backing-up,storage-optimization,maintenance,incompatible,storage-,not-incompatible-network,pending",
	},
	{"mwaa.aws.upbound.io", "Environment", "status", "UNAVAILABLE", "ROLLING_BACK", "AVAILABLE"},
	{"ec2.aws.upbound.io", "Instance", "instanceState", "", "pending", "running,stopped,failed"},
	{"compute.gcp.upbound.io", "Instance", "currentStatus", "", "PROVISIONING,STAGING", "RUNNING,TERMINATED"},
	{"dataflow.gcp.upbound.io", "Job", "state", "JOB_STATE_FAILED", "JOB_STATE_PENDING,JOB_STATE_QUEUED", "JOB_STATE_CANCELLED"},
	{"datastream.gcp.upbound.io", "Stream", "state", "FAILED_PERMANENTLY", "", "PAUSED"},
	{"eks.aws.upbound.io", "NodeGroup", "status", anyFailed, anyInProgress, anyHarmless},
	{"alloydb.gcp.upbound.io", "Cluster", "state", anyFailed, anyInProgress, anyHarmless},
	// A row needs both its group and its kind.
	{"rds.aws.upbound.io", "Cluster", "status", "", "", "storage-full,rebooting"},
	{"ec2.aws.upbound.io", "Instance", "status", "", "", "storage-full,rebooting"},
	{"my.rds.aws.upbound.io", "Instance", "status", "", "", "storage-full,rebooting"},
	{"rds.m.aws.upbound.io", "Instance", "status", "", "", "storage-full,rebooting"},
}

const (
	anyFailed     = "FAILED,Error,degraded,CREATE_FAILED,creation-failed,UPDATE_FAILED,DELETE_FAILED"
	anyInProgress = "CREATING,UPDATING,MODIFYING,PROVISIONING,DEPLOYING,CREATE_IN_PROGRESS,CREATION_IN_PROGRESS,update-in-progress"
	// Only whole values count, and they are never read as patterns.
	anyHarmless = "ACTIVE,Inactive,DISABLED,Suspended,PAUSED,PENDING,FAIL,NOT_FAILED,FAILED_OVER,FAILED ERROR, FAILED, ,.*,%,_,*"
)

func TestEveryProviderState(t *testing.T) {
	stock := pasteIntoStock(t)
	namespaced := strings.NewReplacer(".upbound.io", ".m.upbound.io", ".crossplane.io", ".m.crossplane.io")
	for _, row := range providerStates {
		judge := func(group, spec, state string) health.HealthStatus {
			return runScript(t, stock, object(t, fmt.Sprintf(
				`{apiVersion: %s/v1, kind: %s, spec: {%s}, status: {atProvider: {%s: %q}, conditions: [{type: Ready, status: "True"}]}}`,
				group, row.kind, spec, row.field, state)))
		}
		healthy := health.HealthStatus{Status: health.HealthStatusHealthy, Message: "Resource is up-to-date."}
		for status, states := range map[health.HealthStatusCode]string{
			health.HealthStatusDegraded: row.failed, health.HealthStatusProgressing: row.inProgress, health.HealthStatusHealthy: row.harmless,
		} {
			for state := range strings.SplitSeq(states, ",") {
				want := health.HealthStatus{Status: status, Message: "Provider reports " + row.field + ": " + state}
				if status == health.HealthStatusHealthy || state == "" {
					want = healthy
				}
				name := fmt.Sprintf("%s/%s in state %q", row.group, row.kind, state)
				assert.Equal(t, want, judge(row.group, "", state), name)
				assert.Equal(t, want, judge(namespaced.Replace(row.group), "", state), "namespaced "+name)
				assert.Equal(t, healthy, judge(row.group, "forProvider: {"+row.field+": x}", state), "as a setting, "+name)
			}
		}
	}
}
