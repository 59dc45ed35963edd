package ir

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestLargestFloats(t *testing.T) {
	for name, want := range map[string]float64{
		"f32": math.MaxFloat32, "tf32": 3.4011621342146535e38, "f16": 65504, "bf16": 3.3895313892515355e38,
		"f8E3M4": 15.5, "f8E4M3": 240, "f8E4M3B11FNUZ": 30, "f8E4M3FN": 448, "f8E4M3FNUZ": 240, "f8E5M2": 57344,
		"f8E5M2FNUZ": 57344, "f8E8M0FNU": 0x1p127, "f6E2M3FN": 7.5, "f6E3M2FN": 28, "f4E2M1FN": 6,
	} {
		if have := FloatNamed(name).Format.Max(); have != want {
			t.Errorf("the largest %s is %g, want %g", name, have, want)
		}
	}
}

func TestEachNarrowCodeRoundTrips(t *testing.T) {
	for name, format := range floatFormats {
		for code := uint64(0); format.Width <= 16 && code < 1<<format.Width; code++ {
			value := format.Decode(code)
			if back, _ := format.Encode(value); back != code && !math.IsNaN(value) {
				t.Fatalf("%s %#x is %g, which encodes as %#x", name, code, value, back)
			}
		}
	}
}

func TestRoundingAgreesWithTheProcessor(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 100000 {
		value := math.Ldexp(float64(rng.Int64N(1<<26)-1<<25), rng.IntN(300)-180) // Many are ties.
		if code, _ := F32.Format.Encode(value); uint32(code) != math.Float32bits(float32(value)) {
			t.Fatalf("%g encodes as %#x", value, code)
		}
	}
}
