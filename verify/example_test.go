package verify_test

import (
	"context"
	"fmt"
	"log"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
)

// This is what "railcheck verify PLAN EVIDENCE" does: load the plan, read the saved output of the devices, and compare.
func Example() {
	p, err := plan.Load("../samples/plans/plan.csv", plan.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	evidence, err := collectors.ReadFiles(context.Background(), []string{"../samples/saved/today"}, collectors.FileOptions{})
	if err != nil {
		log.Fatal(err)
	}
	report, err := verify.Run(p, &snapshot.Snapshot{Readings: evidence.Readings}, verify.Options{})
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println("verdict:", report.Verdict)
	for _, cable := range report.Cables {
		if cable.Status != "ok" {
			fmt.Printf("%s %s to %s %s: %s\n", cable.A.Device, cable.A.Port, cable.Z.Device, cable.Z.Port, cable.Status)
		}
	}
	// Output:
	// verdict: fail
	// gpu03 rail0 to leaf01 swp3: miswired
	// gpu03 rail1 to leaf02 swp3: miswired
	// leaf02 swp35 to spine02 1/3: down
}
