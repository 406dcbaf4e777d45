package rig

import (
	"bufio"
	"encoding/gob"
	"net"
	"os"
	"os/exec"
	"sync"
	"time"
)

// A puppet is the process that Routa starts as an agent. It has no will: it passes its stdin to the
// test, and writes, runs and exits as the test says. What it runs is inside Routa's sandbox.

const puppetArgument = "routa-puppet"

// order goes from the test to a puppet.
type order struct {
	Stdout, Stderr []byte
	Script         string
	Exit           int // plus one
}

// news goes from a puppet to the test.
type news struct {
	At     time.Time
	PID    int // in the first
	Line   []byte
	Output []byte // of a script
	Ran    bool
	Failed bool
}

func puppet(address string) int {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return 1
	}
	var sending sync.Mutex
	encoder := gob.NewEncoder(conn)
	send := func(n news) {
		n.At = time.Now()
		sending.Lock()
		defer sending.Unlock()
		_ = encoder.Encode(n) // the loop below notices that the test is gone
	}
	send(news{PID: os.Getpid()})
	go func() { // it outlives its stdin, as a stubborn agent would
		for lines := bufio.NewReader(os.Stdin); ; {
			line, err := lines.ReadBytes('\n')
			if err != nil {
				return
			}
			send(news{Line: line})
		}
	}()

	for orders := gob.NewDecoder(conn); ; {
		var o order
		switch {
		case orders.Decode(&o) != nil:
			return 1
		case o.Exit > 0:
			return o.Exit - 1
		case o.Script != "":
			go func() {
				output, err := exec.Command("/bin/sh", "-ec", o.Script).CombinedOutput()
				send(news{Output: output, Ran: true, Failed: err != nil})
			}()
		case o.Stderr != nil:
			os.Stderr.Write(o.Stderr)
		default:
			os.Stdout.Write(o.Stdout)
		}
	}
}
