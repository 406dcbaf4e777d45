package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// grant opens a path and all below it, but for the exceptions. Its paths hold no symbolic links.
type grant struct {
	path   string
	write  bool
	except []string
}

// rules is a Policy worked out for this machine. What no grant opens is closed.
type rules struct {
	grants    []grant
	protected []string
	private   []string // the policy's hidden paths
	stores    []string // the user's credentials
}

func newRules(policy Policy) (*rules, error) {
	links := resolver{}
	home := links.resolve(homeDir())
	r := &rules{protected: links.both(policy.Protected), private: links.both(policy.Hidden)}
	// An agent's login comes with its state folder, but not with the whole home folder.
	state := slices.DeleteFunc(links.both(policy.Writable), func(path string) bool { return within(home, path) })
	logins := slices.DeleteFunc(agentLogins(home), func(login string) bool { return withinAny(links.locate(login), state) })
	r.stores = links.both(append(credentialStores(home), logins...))

	hidden := slices.Concat(r.private, r.stores)
	for _, path := range links.both(append([]string{"/"}, policy.Readable...)) {
		r.grants = append(r.grants, grant{path: path, except: below(path, hidden)})
	}
	r.openShared(links, home)
	for _, path := range policy.Writable {
		if target := links.resolve(path); path != "" && !r.planted(links, path) && r.openForWriting(target) {
			if err := createState(target); err != nil {
				return nil, fmt.Errorf("cannot create a writable path; create it, or take it out of sandbox.writable: %w", err)
			}
		}
	}
	for _, path := range append([]string{policy.TempDir}, policy.Own...) {
		if path == "" {
			continue
		}
		if err := create(path, nil); err != nil {
			return nil, fmt.Errorf("create a folder for the sandbox: %w", err)
		}
		r.grants = append(r.grants, grant{path: links.resolve(path), write: true})
	}
	return r, nil
}

// openShared opens what every build expects to write: temporary folders and caches.
func (r *rules) openShared(links resolver, home string) {
	guarded := append([]string{home}, r.protected...)
	for _, path := range []string{"/tmp", "/var/tmp", "/dev/shm", os.TempDir()} {
		// Carving would leave a folder that is open for others' files and closed for new ones.
		if target := links.resolve(path); !slices.Contains(guarded, target) && below(target, guarded) == nil && !r.planted(links, path) {
			r.openForWriting(target)
		}
	}
	for _, cache := range buildCaches(home) {
		target := links.resolve(cache.path)
		if !within(home, target) && !withinAny(target, r.stores) && !r.planted(links, cache.path) && r.openForWriting(target) {
			cache.create(target, home)
		}
	}
}

// openForWriting grants path unless it is closed for good, and reports whether it did.
func (r *rules) openForWriting(path string) bool {
	if withinAny(path, r.protected) || withinAny(path, r.private) {
		return false
	}
	except := slices.Concat(below(path, r.protected), below(path, r.private), below(path, r.stores))
	r.grants = append(r.grants, grant{path: path, write: true, except: except})
	return true
}

// planted reports whether path leads through a link that a confined command could
// have made, to have the next sandbox open a place of its choosing.
func (r *rules) planted(links resolver, path string) bool {
	for path = absolute(path); path != "/"; path = filepath.Dir(path) {
		if link := links.locate(path); link != links.resolve(path) && r.allows(link, true) {
			return true
		}
	}
	return false
}

// allows reports whether a resolved path may be read, or written.
func (r *rules) allows(path string, write bool) bool {
	return slices.ContainsFunc(r.grants, func(g grant) bool {
		return (g.write || !write) && within(path, g.path) && !withinAny(path, g.except)
	})
}

// createState makes a missing writable path. A folder in the place of a
// settings file such as ~/.claude.json would break its owner for good.
func createState(path string) error {
	if filepath.Ext(path) == ".json" {
		return create(path, []byte("{}\n"))
	}
	return create(path, nil)
}

// create makes path unless it exists, since only what exists can be granted:
// a file with the content or, if that is nil, a folder.
func create(path string, content []byte) error {
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	if content == nil {
		return os.MkdirAll(path, 0o700)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
