package form

import "sync"

// longValues keeps the value of each long pair once it has been asked for, so that asking
// again takes constant time. A short pair is decoded each time, which costs no memory.
type longValues struct {
	lock    sync.Mutex
	byStart map[int]string
}

// longPair is the length from which a pair is long. An entry of the map is then far smaller than its pair.
const longPair = 256

// valueAt returns the decoded value of the pair that starts at query[start].
func (l *longValues) valueAt(query string, start int) string {
	if pair := rawPairAt(query[:min(start+longPair, len(query))], start); len(pair) < longPair {
		return valueOf(pair)
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	value, isKept := l.byStart[start]
	if !isKept {
		if l.byStart == nil {
			l.byStart = map[int]string{}
		}
		value = valueOf(rawPairAt(query, start))
		l.byStart[start] = value
	}
	return value
}

func valueOf(pair string) string {
	_, value := cut(pair)
	return Decode(value, AsText)
}
