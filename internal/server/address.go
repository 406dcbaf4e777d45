package server

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"routa/internal/service"
)

// Address says where a server on this machine answers.
type Address struct {
	URL      string `json:"url"`
	Database string `json:"database"`
}

// advertise keeps a locked file in Routa's home while the server runs. The lock ends with the
// process, so no login link goes to whoever takes the port of a server that was killed.
func advertise(svc *service.Service, url string) (withdraw func(), err error) {
	dir := filepath.Join(svc.Home, "servers")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(dir, strconv.Itoa(os.Getpid())))
	if err != nil {
		return nil, err
	}
	withdraw = func() {
		os.Remove(file.Name())
		file.Close()
	}
	if err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err == nil {
		err = json.NewEncoder(file).Encode(Address{url, svc.Driver()})
	}
	if err != nil {
		withdraw()
	}
	return withdraw, err
}

// Find returns the address of a server that runs with this home, if any does.
func Find(home string) (address Address, found bool) {
	entries, _ := os.ReadDir(filepath.Join(home, "servers")) // there is no folder before the first server
	for _, entry := range entries {
		file, err := os.Open(filepath.Join(home, "servers", entry.Name()))
		if err != nil {
			continue
		}
		found = syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) == syscall.EWOULDBLOCK && json.NewDecoder(file).Decode(&address) == nil
		if file.Close(); found {
			break
		}
	}
	return address, found
}
