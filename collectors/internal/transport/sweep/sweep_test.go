package sweep

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

func TestAnAdapterNameCannotReachTheShell(t *testing.T) {
	for _, name := range []string{"", "mlx5_0; reboot", "$(id)", "-x", "mlx5_0\n", "mlx5_0:0", "mlx5_0 -k"} {
		if _, err := New(name, fact.AllTables); err == nil {
			t.Errorf("%q was taken", name)
		}
	}
}
