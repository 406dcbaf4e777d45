package cron

import (
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // a container often has none
)

var word = regexp.MustCompile(`[A-Za-z]+`)

// irregular holds the words in zones' names that are not simply capitalised. Go cannot list its zones.
var irregular = strings.Fields(`au es of ACT BajaNorte BajaSur ComodRivadavia DeNoronha DumontDUrville EasterIsland IN LHI McMurdo NSW
	CDT CET CHAT CST EDT EET EST GB GMT HST MDT MET MST NZ PDT PRC PST ROC ROK SU UCT US UTC WET`)

// findZone reads an IANA name in any letter case, with blanks for underscores, or returns nil.
func findZone(name string) *time.Location {
	spelled := word.ReplaceAllStringFunc(strings.Join(strings.Fields(name), "_"), func(typed string) string {
		for _, known := range irregular {
			if strings.EqualFold(typed, known) {
				return known
			}
		}
		return strings.ToUpper(typed[:1]) + strings.ToLower(typed[1:])
	})
	for _, candidate := range []string{spelled, name} {
		if zone, err := time.LoadLocation(candidate); err == nil && zone != time.Local {
			return zone
		}
	}
	return nil
}
