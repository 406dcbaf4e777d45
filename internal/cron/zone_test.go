package cron_test

import (
	"archive/zip"
	"os/exec"
	"strings"
	"testing"

	"routa/internal/cron"
)

func TestEveryZoneIsFoundInAnyLetterCase(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	zones, err := zip.OpenReader(strings.TrimSpace(string(root)) + "/lib/time/zoneinfo.zip")
	if err != nil {
		t.Skip("this Go has no list of zones: ", err)
	}
	defer zones.Close()
	for _, zone := range zones.File {
		for _, typed := range []string{strings.ToLower(zone.Name), strings.ToUpper(zone.Name), strings.ReplaceAll(zone.Name, "_", " ")} {
			if table, err := cron.Parse("@daily", typed); err != nil || table.Zone.String() != zone.Name {
				t.Errorf("%q: got %v (%v), want %s", typed, table.Zone, err, zone.Name)
			}
		}
	}
	if _, err := cron.Parse("@daily", "local"); err == nil {
		t.Error("the machine's own zone was accepted")
	}
}
