package warden

import (
	"os/exec"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestItImportsNothingThatDelaysItsInit(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere the process table needs a larger library")
	}
	imports, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || slices.Contains(strings.Fields(string(imports)), "unicode") {
		t.Fatalf("%v: it imports\n%s", err, imports)
	}
}

func TestAnOrderArrivesWholeOrNotAtAll(t *testing.T) {
	order := Order{true, "/bin/sh", "/a folder", []string{"sh", "", "line\nbreak"}, []string{"A=b"}}
	encoded, _ := order.Encode()
	if decoded, err := decode(encoded); !reflect.DeepEqual(decoded, order) {
		t.Errorf("got %+v, %v", decoded, err)
	}
	for cut := range encoded {
		if decoded, err := decode(encoded[:cut]); err == nil {
			t.Errorf("%d bytes gave %+v", cut, decoded)
		}
	}
	if _, err := (Order{Argv: []string{"a\x00b"}}).Encode(); err == nil {
		t.Error("an argument with NUL was encoded")
	}
}
