package healthreport

import (
	"fmt"
	"sync"
	"time"

	log "github.com/sirupsen/logrus"
	"k8s.io/apimachinery/pkg/util/cache"
)

const (
	quietPeriod        = time.Hour
	maxResourcesLogged = 20
)

var failureLog = newQuietLog()

// Log writes the failure in full, unless it was written lately. logCtx must have the fields of its application, if any.
func (f Failure) Log(logCtx *log.Entry) {
	failureLog.write(logCtx, f)
}

// quietLog warns of each resource that a check fails for once in a quietPeriod, and of no more than
// maxResourcesLogged for each application. It ignores the error, whose text may differ on every run.
type quietLog struct {
	mu sync.Mutex
	// logged maps a logTopic to the set of resources that were logged.
	logged *cache.Expiring
}

type logTopic struct {
	Application, Check string
	// Revision makes the failure of an edited check news.
	Revision uint64
}

func newQuietLog() *quietLog {
	return &quietLog{logged: cache.NewExpiring()}
}

func (l *quietLog) write(logCtx *log.Entry, failure Failure) {
	application := fmt.Sprintf("%v/%v", logCtx.Data["app-namespace"], logCtx.Data["application"])
	switch position := l.admit(logTopic{Application: application, Check: failure.Check, Revision: failure.Revision}, failure.Resource); {
	case position > maxResourcesLogged:
		logCtx.WithField("check", failure.Check).Warnf("Health check failed for more than %d resources, the rest are not logged as warnings", maxResourcesLogged)
	case position > 0:
		logCtx.WithFields(log.Fields{"group": failure.Resource.Group, "check": failure.Check}).Warnf("%s%s: %v", failurePrefix, failure.subject(), failure.Err)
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
