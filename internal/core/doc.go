// Package core holds Routa's records and the rules by which they change. It does no I/O and reads
// no clock: a rule is a method of State, which the service loads and stores in one transaction.
package core
