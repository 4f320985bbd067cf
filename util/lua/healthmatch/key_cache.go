package healthmatch

import (
	"sync"

	"github.com/golang/groupcache/lru"
)

// keyCacheSize is the default size of the glob cache, which serves the same purpose for other patterns.
const keyCacheSize = 10000

// parsedKeys spares MostSpecific from parsing every key, and logging every bad one, on each call.
var parsedKeys = keyCache{keys: lru.New(keyCacheSize)}

type keyCache struct {
	mu   sync.Mutex
	keys *lru.Cache
}

func (c *keyCache) parse(texts []string) []*key {
	keys := make([]*key, len(texts))
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, text := range texts {
		if cached, ok := c.keys.Get(text); ok {
			keys[i] = cached.(*key)
			continue
		}
		keys[i] = parseKey(text)
		keys[i].logProblem()
		c.keys.Add(text, keys[i])
	}
	return keys
}
