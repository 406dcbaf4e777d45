package server

import (
	"net"

	"routa/internal/core"
)

// listenBeside takes a loopback listener's port in the other IP version too, or returns nil. A browser
// tries both for a name under .localhost, and would give its login to whoever listened there.
func listenBeside(first net.Listener) (twin net.Listener, err error) {
	address := first.Addr().(*net.TCPAddr)
	if other := map[string]string{"127.0.0.1": "::1", "::1": "127.0.0.1"}[address.IP.String()]; other != "" {
		if twin, err = listen(other, address.Port); err != nil && core.CodeOf(err) != core.Conflict {
			return nil, nil // the machine lacks that version
		}
	}
	return twin, err
}
