package main

import (
	"runtime/debug"
	"testing"
)

// BenchmarkVerify takes 307,200 cables. A hall in which every cable is wrong, or every device has one name,
// should take at most three times as long as a healthy one.
func BenchmarkVerify(b *testing.B) {
	folder := savedHall(b, 12_800, "plan.csv", "right.json", "wrong.json", "one-name.json")
	compareCommands(b,
		timedCommand{"healthy", folder, "verify plan.csv right.json"},
		timedCommand{"all-wrong", folder, verifyWrong},
		timedCommand{"one-name", folder, "verify plan.csv one-name.json"})
}

// BenchmarkMillionGPUs holds 3,072,000 cables to 12 times the time and 10 times the memory of 307,200.
// It needs 10 GiB of memory.
func BenchmarkMillionGPUs(b *testing.B) {
	small, large := savedHall(b, 12_800, "plan.csv", "right.json"), savedHall(b, 128_000, "plan.csv", "right.json")
	debug.FreeOSMemory()
	compareCommands(b,
		timedCommand{"small", small, "verify plan.csv right.json"},
		timedCommand{"large", large, "verify plan.csv right.json"})
}
