// Package syncgate keeps two rules for the syncs of an Application whose health check fails.
//
// Nothing slips: no sync passes a resource whose check fails, or failed and has not been Healthy since (holds.go).
// Nothing sticks: a sync notes the check that stopped it (step.go, notes.go), and automated sync finishes the work once
// that check is fixed (stop.go).
package syncgate
