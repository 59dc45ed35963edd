package pass

import (
	"math/rand/v2"
	"testing"
)

func TestTenantsWhosePeriodsMeetNeverOverlap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		tenants := make([]*tenant, 1+rng.IntN(40))
		for i := range tenants {
			start := rng.IntN(50)
			tenants[i] = &tenant{period: period{start, start + rng.IntN(12)}, units: 1 + rng.Int64N(9)}
		}
		peak := pack(tenants)
		for i, a := range tenants {
			if a.at < 0 || a.at+a.units > peak {
				t.Fatalf("%+v lies outside %d units", a, peak)
			}
			for _, b := range tenants[:i] {
				if a.start <= b.end && b.start <= a.end && a.at < b.at+b.units && b.at < a.at+a.units {
					t.Fatalf("%+v overlaps %+v", a, b)
				}
			}
		}
	}
}

func TestNeighbouringHolesJoin(t *testing.T) {
	tenants := []*tenant{{period: period{0, 1}, units: 2}, {period: period{0, 3}, units: 1}, {period: period{0, 2}, units: 2}, {period: period{0, 9}, units: 1}, {period: period{4, 5}, units: 5}}
	if peak := pack(tenants); peak != 6 {
		t.Errorf("it takes %d units, want 6", peak)
	}
}
