package healthmatch

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var stars = regexp.MustCompile(`\*+`)

// modelWinner is the documented rule for keys made of literals, stars and one slash. It shares no code with the
// ranking: it spells each rank as text, and takes the least.
func modelWinner(keys []string, gk schema.GroupKind) string {
	measure := func(pattern string) string {
		return fmt.Sprint(999-len(stars.ReplaceAllString(pattern, "")), 100+len(stars.FindAllString(pattern, -1)))
	}
	var winner, least string
	for _, key := range keys {
		group, kind, _ := strings.Cut(key, "/")
		matches, _ := path.Match(key, gk.Group+"/"+gk.Kind)
		if spelled := measure(kind) + measure(group) + key; matches && (winner == "" || spelled < least) {
			winner, least = key, spelled
		}
	}
	return winner
}

// simpleCase draws from a small alphabet, so that keys often match and often tie.
func simpleCase(random *rand.Rand) ([]string, schema.GroupKind) {
	word := func(alphabet string) string {
		letters := make([]byte, 1+random.IntN(4))
		for i := range letters {
			letters[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(letters)
	}
	keys := make([]string, 1+random.IntN(40))
	for i := range keys {
		keys[i] = word("ab**") + "/" + word("ab**")
	}
	return keys, schema.GroupKind{Group: word("ab"), Kind: word("ab")}
}

func TestMostSpecificEqualsTheModel(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		keys, gk := simpleCase(random)
		winner, _ := MostSpecific(keys, gk)
		require.Equal(t, modelWinner(keys, gk), winner, "%s among %q", gk, keys)
	}
}
