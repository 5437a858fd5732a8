// Package fact is what all parsers and sources share: how a platform and a format are described, the Builder that gathers
// a reading, the parsers of single values, and Finish. A value that cannot be read is unknown: the zero value, or nil.
package fact

import "github.com/railcheck/railcheck/collectors/snapshot"

// Input is one piece of output: one command's reply, or one file.
type Input struct {
	// Text is UTF-8 with "\n" line ends, and holds no prompt, pager or colour code.
	// A parser clones the strings that it keeps, so that a reading does not pin the whole text in memory.
	Text string
	// Command is the command line that gave the text, where that is known. Some outputs name their port only there.
	Command string
	// Unfinished marks a command's output that no prompt follows, and that may therefore stop anywhere.
	Unfinished bool
	// File is the base name of the file that held the text, if any.
	File string
}

// Parser turns one piece of output into readings. Most give one, for the device that printed it.
//
// It sets facts, Tables, and the Name and time that the content gives; its caller sets Source and FiledAs.
// A table is complete only if the output lists every row and is seen to be whole. A record that may have
// been cut short is dropped. An error text or an unknown layout is an error, never an empty table.
type Parser func(in Input) ([]*snapshot.Reading, error)

// Format is a layout of saved output.
type Format struct {
	Name string
	// Recognise tells the layout by its content. It is tried on every file, so it must be cheap and exact.
	Recognise func(in Input) bool
	Parse     Parser
	Subject   Subject
	// Used gives the parts of a text that Parse takes facts from, which is all that evidence.zip may keep of it.
	// Set it where a text holds more than a command's table, as a configuration or a job's log does. With or without it,
	// the kinds of line or of JSON member that change no fact are then left out.
	Used func(in Input) string
}

// Subject is what a format's output is about.
type Subject uint8

const (
	// ThisDevice is the device that printed the output. A prompt or the file's name says which that is.
	ThisDevice Subject = iota
	// AnotherDevice is one that a tool such as snmpwalk asked from afar. The file's name may say which; a prompt does not.
	AnotherDevice
	// DeviceLog is like ThisDevice, but is no reading of the device's state, and is never merged with one.
	DeviceLog
	// FabricNode is one device that only other evidence about the fabric can name, as with perfquery's counters.
	FabricNode
	// Fabric is many devices or none: a discovery, a rank table. Neither a prompt nor a file's name says anything of them.
	Fabric
)
