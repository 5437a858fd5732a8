package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes makes a console obey colours and cursor moves. The window of cmd.exe or PowerShell otherwise prints them as text.
func enableEscapes(stream *os.File) {
	console := windows.Handle(stream.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) == nil {
		_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) // every Windows that Go supports has it
	}
}
