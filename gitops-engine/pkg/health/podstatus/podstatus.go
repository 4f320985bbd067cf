// Package podstatus says what is wrong with the containers of a Pod that the kubelet keeps restarting.
package podstatus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"argocd-health/gitops-engine/pkg/health/specedit"
)

const (
	// gracePeriod is a Deployment's default progress deadline.
	gracePeriod = 10 * time.Minute
	// restartsInGracePeriod is how many restarts the kubelet's back-off spreads over gracePeriod.
	restartsInGracePeriod = 7

	invalidImageName = "InvalidImageName"
)

// StartFailure describes an init container or a sidecar that keeps failing, or an invalid image name. It returns "" if
// there is none, or if it is too early to tell.
func StartFailure(pod *corev1.Pod, now time.Time) string {
	if pod.Status.Phase != corev1.PodPending && pod.Status.Phase != corev1.PodRunning {
		return ""
	}
	// An init container may exit until its database is up, which must not fail a sync. A sync does not wait for a Pod
	// that a controller made, but for the controller's resource.
	controlled := metav1.GetControllerOf(pod) != nil
	if !controlled && now.Sub(specedit.Last(pod)) < gracePeriod {
		return ""
	}
	overdue := controlled || now.Sub(notReadySince(pod)) >= gracePeriod
	for _, status := range pod.Status.InitContainerStatuses {
		// A sidecar that is ready between its crashes starts the grace period again each time.
		looping := waitingReason(&status) == "CrashLoopBackOff" && status.RestartCount >= restartsInGracePeriod
		if (overdue || looping) && isFailing(&status, isSidecar(pod, status.Name)) {
			return "init " + describe(&status)
		}
	}
	for _, status := range pod.Status.ContainerStatuses {
		if overdue && waitingReason(&status) == invalidImageName {
			return describe(&status)
		}
	}
	return ""
}

// LastExits says how each container that was restarted had ended.
func LastExits(pod *corev1.Pod) string {
	var exits []string
	for _, status := range pod.Status.ContainerStatuses {
		if status.LastTerminationState.Terminated != nil {
			exits = append(exits, describe(&status))
		}
	}
	return strings.Join(exits, ", ")
}

func notReadySince(pod *corev1.Pod) time.Time {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodReady && !condition.LastTransitionTime.IsZero() {
			return condition.LastTransitionTime.Time
		}
	}
	return pod.CreationTimestamp.Time
}

func isSidecar(pod *corev1.Pod, name string) bool {
	return slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool {
		return c.Name == name && c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
	})
}

// isFailing covers each state of a crash loop: waiting, running and terminated.
func isFailing(status *corev1.ContainerStatus, sidecar bool) bool {
	reason, exit := waitingReason(status), lastExit(status)
	switch {
	case strings.HasPrefix(reason, "Err"), strings.HasSuffix(reason, "Error"), strings.HasSuffix(reason, "BackOff"), reason == invalidImageName:
		return true
	case status.Ready, exit == nil, exit.ExitCode == 0 && !sidecar:
		return false
	case status.State.Terminated != nil:
		return status.RestartCount > 0
	default:
		// After only a few failures, this may be the run that succeeds, and it may be long.
		return status.RestartCount >= restartsInGracePeriod
	}
}

func waitingReason(status *corev1.ContainerStatus) string {
	if status.State.Waiting == nil {
		return ""
	}
	return status.State.Waiting.Reason
}

func lastExit(status *corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	return cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated)
}

func describe(status *corev1.ContainerStatus) string {
	text := fmt.Sprintf("container %q", status.Name)
	if exit := lastExit(status); exit != nil {
		text += fmt.Sprintf(" last exited with code %d", exit.ExitCode)
		if exit.Reason != "" {
			text += " (" + exit.Reason + ")"
		}
	}
	if waiting := status.State.Waiting; waiting != nil {
		text += ": " + cmp.Or(waiting.Message, waiting.Reason)
	}
	return text
}
