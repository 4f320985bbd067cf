package cluster

import "time"

// RedisOwner is a Cluster whose Redis can be made to lose data. A local one is.
type RedisOwner interface {
	// AgeRedis takes the time off every entry's life. Nothing expires otherwise.
	AgeRedis(by time.Duration)
	FlushRedis()
	// RestartRedis drops the connections too.
	RestartRedis() error
}

func (l *local) AgeRedis(by time.Duration) {
	l.redis.FastForward(by)
}

func (l *local) FlushRedis() {
	l.redis.FlushAll()
}

func (l *local) RestartRedis() error {
	l.redis.Close()
	l.redis.FlushAll()
	return l.redis.Restart()
}
