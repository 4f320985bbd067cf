package healthcheck

import (
	"errors"
	"fmt"
	"hash/maphash"
	"strings"

	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
)

// maxMessageLength is in characters. The message is stored for every resource that a check fails for, and an
// Application whose status is too large can no longer be updated.
const maxMessageLength = 500

// ErrCrashed is the cause of an Error when a Go check panics.
var ErrCrashed = errors.New("the check crashed")

var revisionSeed = maphash.MakeSeed()

// Error is the failure of a check to give a verdict.
type Error struct {
	Check healthmatch.Check
	Err   error
}

// Error reads the same on every run, and after a round trip through JSON. It is stored in the Application's status,
// where any difference causes a write.
func (e *Error) Error() string {
	text := strings.TrimSpace(e.Err.Error())
	if scriptErr, ok := errors.AsType[*healthvm.Error](e.Err); ok && scriptErr.Hint != "" {
		text += " (" + scriptErr.Hint + ")"
	}
	return e.Check.String() + ": " + strings.ToValidUTF8(text, "\uFFFD")
}

// FailedCheck lets failures be grouped by check. The revision changes when the check is edited.
func (e *Error) FailedCheck() (name string, revision uint64) {
	return e.Check.String(), maphash.Comparable(revisionSeed, e.Check)
}

func (e *Error) Unwrap() error {
	return e.Err
}

// shortError is fit to be the health message of a resource. The error that it wraps is whole.
type shortError struct {
	whole error
}

func (e shortError) Error() string {
	return shorten(e.whole.Error())
}

func shorten(text string) string {
	if short := fmt.Sprintf("%.*s", maxMessageLength, text); short != text {
		return short + "..."
	}
	return text
}

func (e shortError) Unwrap() error {
	return e.whole
}
