package healthcheck

import (
	"bytes"
	"strings"
)

// tone is what a state, a reason or a condition's type says. Of several, the greatest counts.
type tone int

const (
	silent tone = iota
	// alive is good news that a resource may give while a part of it fails.
	alive
	// done is good news about the whole resource.
	done
	busy
	// waiting is for something else, which may come in a later wave.
	waiting
	// idle is at rest on purpose.
	idle
	// absent is a fault only where the thing is required.
	absent
	fault
)

// tones has words, and pairs of words that are joined. "red" and "unhealthy" are also how a slow start looks.
var tones = byWord(map[tone]string{
	alive: "running active bound deployed installed provisioned established applied synced reconciled",
	done:  "ready healthy available succeeded success successful successfully complete completed passed green",
	busy: "progressing progress creating provisioning initializing initialising starting restarting deploying installing updating " +
		"upgrading reconciling scaling bootstrap bootstrapping unready unavailable unhealthy red notready inprogress",
	waiting: "pending waiting awaiting wait queued",
	idle: "paused suspended stopped halted hibernated hibernating sleeping idle disabled unmanaged unused standby ignored skipped zero " +
		"approval manual firstconsumer forschedule notrequired notneeded notused notmanaged notenabled notactive scaleddown",
	absent: "missing notfound",
	fault: "fail failed failing failure failures err error errors errored invalid crash crashed crashing backoff exceeded timeout timedout " +
		"denied rejected refused forbidden unauthorized unsupported unreachable aborted terminal stalled degraded conflicted misconfigured " +
		"notvalid notallowed notpermitted notsupported",
	silent: "failover failedover failingover",
})

func byWord(lists map[tone]string) map[string]tone {
	words := map[string]tone{}
	for t, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[word] = t
		}
	}
	return words
}

// toneOf reads a name such as CrashLoopBackOff, CREATE_FAILED or "Not ready". Prose is silent.
func toneOf(text string) tone {
	var p phrase
	p.split(text)
	said, negated := silent, false
	for i := 0; i < p.count; i++ {
		t, isPair := tones[string(p.words(i, 2))]
		if isPair {
			i++
		} else {
			t = toneOfWord(p.words(i, 1))
		}
		switch word := p.words(i, 1); {
		case string(word) == "no" || string(word) == "not" || string(word) == "without":
			negated = true
		case t == silent:
		case negated:
			// NoPodReady is bad news. NoErrors and NotPaused are none.
			if negated = false; t == done {
				said = max(said, busy)
			}
		case t == done && said == busy:
			// ProvisioningSucceeded
			said = done
		default:
			said = max(said, t)
		}
	}
	if negated && said == silent && string(p.words(0, 1)) == "no" {
		// NoTargets: it has nothing to work on.
		return idle
	}
	return said
}

func toneOfWord(word []byte) tone {
	if bytes.HasSuffix(word, []byte("failed")) {
		return fault
	}
	return tones[string(word)]
}

func (t tone) isGood() bool {
	return t == alive || t == done
}

const maxPhrase = 64

// phrase holds words in lower case, without allocating. Word i is letters[starts[i]:starts[i+1]].
type phrase struct {
	letters [maxPhrase]byte
	starts  [maxPhrase + 1]uint8
	count   int
}

// split reads up to a colon or a comma. It finds no word in a long text, or in a count such as "0 errors".
func (p *phrase) split(text string) {
	if end := strings.IndexAny(text, ":,"); end >= 0 {
		text = text[:end]
	}
	if len(text) > maxPhrase || strings.Contains(text, " ") && strings.ContainsAny(text, "0123456789") {
		return
	}
	isLower := func(i int) bool { return i >= 0 && i < len(text) && 'a' <= text[i] && text[i] <= 'z' }
	isUpper := func(i int) bool { return i >= 0 && 'A' <= text[i] && text[i] <= 'Z' }
	for i := range len(text) {
		if !isLower(i) && !isUpper(i) {
			continue
		}
		if !isLower(i-1) && !isUpper(i-1) || isUpper(i) && (isLower(i-1) || isLower(i+1)) {
			p.count++
			p.starts[p.count] = p.starts[p.count-1]
		}
		p.letters[p.starts[p.count]] = text[i] | ('a' - 'A')
		p.starts[p.count]++
	}
}

// words joins n words from word i on. It is empty if there are not that many.
func (p *phrase) words(i, n int) []byte {
	if i < 0 || i+n > p.count {
		return nil
	}
	return p.letters[p.starts[i]:p.starts[i+n]]
}

// endsInFault tells the type ReconcileError from OnFailureHooksRun, and from NoErrors.
func endsInFault(text string) bool {
	var p phrase
	p.split(text)
	return (toneOfWord(p.words(p.count-1, 1)) == fault || text == "InvalidSpec" || text == "ErrorOccurred") && toneOf(text) == fault
}
