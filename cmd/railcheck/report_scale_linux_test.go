package main

import "testing"

// BenchmarkEveryReport takes 307,200 cables. With --out, verify should take at most twice as long as alone,
// and three times if the plan is a workbook too.
func BenchmarkEveryReport(b *testing.B) {
	folder := savedHall(b, 12_800, "plan.csv", "plan.xlsx", "right.json")
	compareCommands(b,
		timedCommand{"verify", folder, "verify plan.csv right.json"},
		timedCommand{"out", folder, "verify plan.csv right.json --out out"},
		timedCommand{"workbook-out", folder, "verify plan.xlsx right.json --out out"})
}

// BenchmarkLabels takes 122,880 cables. Their labels should take at most five times as long as their port mapping.
func BenchmarkLabels(b *testing.B) {
	folder := savedHall(b, 5120, "plan.csv")
	compareCommands(b,
		timedCommand{"mapping", folder, "export mapping plan.csv -o mapping.xlsx"},
		timedCommand{"labels", folder, "export labels plan.csv -o labels.pdf"})
}

// BenchmarkExportGrowth holds an export of ten times the cables to 12 times the time.
func BenchmarkExportGrowth(b *testing.B) {
	for _, export := range []struct {
		name, args string
		hosts      int
		files      []string
	}{
		{"annotate", "export mapping plan.xlsx right.json --annotate -o checked.xlsx", 256, []string{"plan.xlsx", "right.json"}},
		{"miswired-ranks", "export ranks plan.csv wrong.json --tp 8 --pp 16 -o ranks.csv", 1280, []string{"plan.csv", "wrong.json"}},
	} {
		b.Run(export.name, func(b *testing.B) {
			compareCommands(b,
				timedCommand{"small", savedHall(b, export.hosts, export.files...), export.args},
				timedCommand{"large", savedHall(b, 10*export.hosts, export.files...), export.args})
		})
	}
}
