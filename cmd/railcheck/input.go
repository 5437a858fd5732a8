package main

import "github.com/railcheck/railcheck/verify"

// noteInput records a file that the run reads, so that reports list it and no output replaces it.
func (a *app) noteInput(role, path string) {
	a.inputs = append(a.inputs, verify.Input{Role: role, File: path})
}
