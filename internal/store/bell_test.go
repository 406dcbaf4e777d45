package store

import (
	"context"
	"sync"
	"testing"
	"time"
)

func TestABellIsHeardWithoutPolling(t *testing.T) {
	defer func(usual time.Duration) { unrungPoll = usual }(unrungPoll)
	unrungPoll = time.Hour
	ctx, stop := context.WithCancel(t.Context())
	b, looks := bellOf(t.TempDir()+"/routa.db"), make(chan struct{}, 100)
	var listening sync.WaitGroup
	listening.Go(func() { b.listen(ctx, func() { looks <- struct{}{} }) })
	defer listening.Wait()
	defer stop()
	for range 3 { // the first look is unasked
		select {
		case <-looks:
			b.ring()
		case <-time.After(time.Minute):
			t.Fatal("the ring was not heard")
		}
	}
}
