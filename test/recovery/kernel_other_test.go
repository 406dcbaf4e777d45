//go:build !linux

package recovery

import "errors"

func scopesSignals() bool { return false }

func execWithoutLandlock([]string) error { return errors.ErrUnsupported }
