package commands

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"argocd-health/internal/judge"
)

func TestLikenessIgnoresOnlyWhatNamesAResource(t *testing.T) {
	t.Parallel()
	of := func(name, message string) string {
		return likeness(judge.Verdict{Kind: "Pod", Namespace: "shop", Name: name, Message: message})
	}
	assert.Equal(t, of("db-0", "back-off 5m0s restarting pod=db-0_shop(0a1b-2c)"), of("web", "back-off 40s restarting pod=web_shop(9f8e-7d)"))
	assert.Equal(t, of("o", "no such image"), of("a", "no such image"))
	assert.NotEqual(t, of("a", "status 403"), of("b", "status 500"))
	assert.NotEqual(t, of("a", "no such image"), of("b", "no such volume"))
}
