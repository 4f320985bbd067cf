package healthreport

import (
	"fmt"
	"sync"
	"time"

	log "github.com/sirupsen/logrus"
	"k8s.io/apimachinery/pkg/util/cache"

	"argocd-health/util/lua/healthmatch"
)

const (
	quietPeriod        = time.Hour
	maxResourcesLogged = 20
)

var failureLog = newQuietLog()

// quietLog warns of each resource that a check fails for once in a quietPeriod, and of no more than
// maxResourcesLogged for each application. It ignores the error, whose text may differ on every run.
type quietLog struct {
	mu sync.Mutex
	// logged maps a logTopic to the set of resources that were logged.
	logged *cache.Expiring
}

type logTopic struct {
	Application string
	// Check includes the script, so the failure of an edited one is news.
	Check healthmatch.Check
}

func newQuietLog() *quietLog {
	return &quietLog{logged: cache.NewExpiring()}
}

func (l *quietLog) write(logCtx *log.Entry, check healthmatch.Check, failure Failure) {
	application := fmt.Sprintf("%v/%v", logCtx.Data["app-namespace"], logCtx.Data["application"])
	switch position := l.admit(logTopic{Application: application, Check: check}, failure.Resource); {
	case position > maxResourcesLogged:
		logCtx.WithField("check", failure.Check).Warnf("Health check failed for more than %d resources, the rest are logged at debug level", maxResourcesLogged)
	case position > 0:
		failure.Log(logCtx)
	}
}

// admit returns the position of resource among those of this period, up to one past the limit. Otherwise, or if it
// was seen before, it returns 0.
func (l *quietLog) admit(topic logTopic, resource Resource) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	value, _ := l.logged.Get(topic)
	resources, ok := value.(map[Resource]bool)
	if !ok {
		resources = map[Resource]bool{}
		l.logged.Set(topic, resources, quietPeriod)
	}
	if resources[resource] || len(resources) > maxResourcesLogged {
		return 0
	}
	resources[resource] = true
	return len(resources)
}
