package healthreport

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	log "github.com/sirupsen/logrus"
	"github.com/sirupsen/logrus/hooks/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func failure(name, check, message string) Failure {
	return Failure{Resource: Resource{Group: "a.io", Kind: "Widget", Namespace: "ns", Name: name}, Check: check, Err: errors.New(check + ": " + message)}
}

func TestSummarizeNothing(t *testing.T) {
	t.Parallel()
	assert.NoError(t, Summarize(nil))
}

func TestSummarizeOne(t *testing.T) {
	t.Parallel()
	only := failure("w", "x", "two\n\tlines")
	err := Summarize([]Failure{only})
	require.EqualError(t, err, `failed to get resource health for "Widget" with name "w" in namespace "ns": x: two lines`)
	assert.ErrorIs(t, err, only.Err)
}

func TestSummarizeShowsEachCheck(t *testing.T) {
	t.Parallel()
	err := Summarize([]Failure{failure("d", "y", "rare"), failure("c", "x", "third"), failure("a", "x", "first"), failure("b", "x", "second")})
	assert.EqualError(t, err, `failed to get resource health for 4 resources (see application-controller logs for each): `+
		`"Widget" with name "a" in namespace "ns" and 2 more: x: first; "Widget" with name "d" in namespace "ns": y: rare`)
}

func TestSummarizeIsBounded(t *testing.T) {
	t.Parallel()
	var failures []Failure
	for i := range 1000 {
		failures = append(failures, failure(fmt.Sprint("w", i), fmt.Sprint("check", i%25), strings.Repeat("é", 5000)))
	}
	text := Summarize(failures).Error()
	assert.Contains(t, text, "for 1000 resources")
	assert.Equal(t, maxChecksShown, strings.Count(text, "é..."))
	assert.True(t, strings.HasSuffix(text, "; and 15 more failing checks"))
	assert.Less(t, utf8.RuneCountInString(text), 5000)
	assert.True(t, utf8.ValidString(text))
}

func TestSummarizeIgnoresOrder(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 0))
	pick := func() string { return string(rune('a' + random.IntN(2))) }
	failures := make([]Failure, 500)
	for i := range failures {
		failures[i] = Failure{Resource: Resource{pick(), pick(), pick(), pick()}, Check: fmt.Sprint("check", i%12), Err: fmt.Errorf("error %d", i)}
	}
	want := Summarize(failures).Error()
	for range 50 {
		random.Shuffle(len(failures), func(i, j int) { failures[i], failures[j] = failures[j], failures[i] })
		require.EqualError(t, Summarize(failures), want)
	}
}

func TestLogKeepsTheWholeError(t *testing.T) {
	t.Parallel()
	logger, logs := test.NewNullLogger()
	long := strings.Repeat("x", 2*maxErrorLength)
	newQuietLog().write(logger.WithField("application", "app"), failure("w", "key", long))
	assert.Equal(t, log.WarnLevel, logs.LastEntry().Level)
	assert.Equal(t, `failed to get resource health for "Widget" with name "w" in namespace "ns": key: `+long, logs.LastEntry().Message)
	assert.Equal(t, log.Fields{"application": "app", "group": "a.io", "check": "key"}, logs.LastEntry().Data)
}
