package store

import (
	"context"
	"slices"
	"sync"
)

type watchers struct {
	mu            sync.Mutex
	byTopic       map[string][]chan struct{}
	stopListening context.CancelFunc
}

// Watch returns a channel that gets a signal after any process has changed the topic: a run's id
// for its state, a workspace's id for its events. Signals merge, so a slow watcher holds up nobody.
func (s *Store) Watch(topic string) (changed <-chan struct{}, stop func()) {
	w := &s.watchers
	signal := make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.byTopic) == 0 { // listening lasts only as long as someone watches
		ctx, cancel := context.WithCancel(s.closed)
		w.byTopic, w.stopListening = map[string][]chan struct{}{}, cancel
		s.background.Go(func() { s.dialect.listen(ctx, w.wake) })
	}
	w.byTopic[topic] = append(w.byTopic[topic], signal)
	return signal, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.byTopic[topic] = slices.DeleteFunc(w.byTopic[topic], func(other chan struct{}) bool { return other == signal })
		if len(w.byTopic[topic]) == 0 {
			delete(w.byTopic, topic)
		}
		if len(w.byTopic) == 0 {
			w.stopListening()
		}
	}
}

// wake signals the watchers of a topic, or with "" of every topic.
func (w *watchers) wake(topic string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for watched, signals := range w.byTopic {
		if topic != "" && topic != watched {
			continue
		}
		for _, signal := range signals {
			select {
			case signal <- struct{}{}:
			default:
			}
		}
	}
}

func (tx *Tx) touch(topic string) {
	if !slices.Contains(tx.topics, topic) {
		tx.topics = append(tx.topics, topic)
	}
}
