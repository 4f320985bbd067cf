package healthreport

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sirupsen/logrus/hooks/test"
	"github.com/stretchr/testify/assert"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	applog "github.com/argoproj/argo-cd/v3/util/app/log"
)

func TestQuietLog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		logger, logs := test.NewNullLogger()
		quiet := newQuietLog()
		const first, edited = 1, 2
		runs := 0
		// refresh returns how many lines were written.
		refresh := func(appNamespace string, revision uint64, resources int) int {
			logs.Reset()
			logCtx := logger.WithFields(applog.GetAppLogFields(&appv1.Application{Namespace: appNamespace, Name: "app"}))
			for i := range resources {
				runs++
				quiet.write(logCtx, Failure{Resource: Resource{Name: fmt.Sprint("r", i)}, Check: "*", Revision: revision, Err: fmt.Errorf("run %d", runs)})
			}
			return len(logs.Entries)
		}

		assert.Equal(t, 2, refresh("a", first, 2))
		assert.Equal(t, 0, refresh("a", first, 2), "the same resources")
		assert.Equal(t, 1, refresh("a", first, 3), "one more resource")
		assert.Equal(t, 3, refresh("b", first, 3), "another application")

		assert.Equal(t, maxResourcesLogged+1, refresh("a", edited, 1000))
		assert.Contains(t, logs.LastEntry().Message, "more than 20 resources")
		assert.Equal(t, 0, refresh("a", edited, 1000))

		time.Sleep(quietPeriod)
		assert.Equal(t, 3, refresh("a", first, 3), "the next period")
		assert.Equal(t, 1, quiet.logged.Len(), "past periods are forgotten")
	})
}
