package sandbox

import "testing"

func TestSeatbeltProfile(t *testing.T) {
	got := seatbeltProfile([]grant{
		{path: "/", except: []string{"/Users/é/.ssh"}},
		{path: "/src", write: true, except: []string{"/src/a/repo"}},
		{path: `/x")) (allow default) \`, write: true},
	})
	want := seatbeltHead +
		`(allow file-read-data (require-all (subpath "/") (require-not (subpath "/Users/é/.ssh"))))
(allow file-read-data file-write* file-link (require-all (subpath "/src") (require-not (subpath "/src/a/repo"))` +
		` (require-not (literal "/src")) (require-not (literal "/src/a"))))
(allow file-read-data file-write* file-link (require-all (subpath "/x\")) (allow default) \\")))
` + seatbeltTail
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
