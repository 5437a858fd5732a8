package report

import (
	"crypto/sha256"
	"encoding/binary"
)

// Subject is a digest of a set of names. Subjects add up: the sum of two is the subject of all their names, in any order.
// Waivers store it, so the way in which it is made must never change.
type Subject uint32

// SubjectOf digests the names of devices, ports, cables or files. Give it no word that a release might spell otherwise.
func SubjectOf(names ...string) Subject {
	var subject Subject
	for _, name := range names {
		digest := sha256.Sum256([]byte(name))
		subject += Subject(binary.BigEndian.Uint32(digest[:]))
	}
	return subject
}
