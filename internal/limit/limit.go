// Package limit reads the fields of a Limits struct.
package limit

import "cmp"

// Of returns usual for a field that is zero, and none for one that is negative
// or above none. A caller that adds to a limit gives a none with room for that.
func Of[T ~int | ~int64](field, usual, none T) T {
	if field < 0 {
		return none
	}
	return min(cmp.Or(field, usual), none)
}
