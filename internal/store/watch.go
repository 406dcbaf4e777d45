package store

import (
	"slices"
	"sync"
)

type watchers struct {
	listening sync.Once
	mu        sync.Mutex
	byTopic   map[string][]chan struct{}
}

// Watch returns a channel that gets a signal after any process has changed the topic: a run's id
// for its state, a workspace's id for its events. Signals merge, so a slow watcher holds up nobody.
func (s *Store) Watch(topic string) (changed <-chan struct{}, stop func()) {
	w := &s.watchers
	w.listening.Do(func() {
		s.background.Go(func() { s.dialect.listen(s.closed, w.wake) })
	})

	signal := make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byTopic == nil {
		w.byTopic = map[string][]chan struct{}{}
	}
	w.byTopic[topic] = append(w.byTopic[topic], signal)
	return signal, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.byTopic[topic] = slices.DeleteFunc(w.byTopic[topic], func(other chan struct{}) bool { return other == signal })
		if len(w.byTopic[topic]) == 0 {
			delete(w.byTopic, topic)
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
