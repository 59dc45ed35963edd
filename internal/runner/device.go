package runner

import (
	"context"
	"fmt"
)

// A Device is where a program runs.
type Device string

// The devices.
const (
	Auto Device = "auto" // the GPU if there is one and nvcc is installed, else the CPU
	CPU  Device = "cpu"
	GPU  Device = "gpu"
)

// A Choice is a device that is ready for use.
type Choice struct {
	Device Device // never Auto
	Arch   string // the card's own; empty on the CPU
	Reason string // one line that says which device this is, and why
}

// Choose resolves Auto, and checks that the device and its compiler are there. It fails with
// a [*MissingToolError] or an [*UnavailableError] if not.
func Choose(ctx context.Context, device Device) (Choice, error) {
	switch device {
	case CPU:
		return chooseCPU("as asked")
	case GPU:
		card, found := findCard(ctx)
		if ctx.Err() != nil {
			return Choice{}, ctx.Err()
		}
		if _, err := findNVCC(); err != nil {
			return Choice{}, err
		}
		if !found {
			return Choice{}, &UnavailableError{GPU, "nvidia-smi lists no NVIDIA GPU; --on cpu needs none"}
		}
		return card.choice(), nil
	case Auto, "":
		card, found := findCard(ctx)
		if ctx.Err() != nil {
			return Choice{}, ctx.Err()
		}
		if !found {
			return chooseCPU("as no NVIDIA GPU was found")
		}
		if _, err := findNVCC(); err != nil {
			return chooseCPU(fmt.Sprintf("as the %s needs nvcc, from the CUDA toolkit", card.name))
		}
		return card.choice(), nil
	}
	return Choice{}, fmt.Errorf("unknown device %q: want auto, cpu or gpu", device)
}

func chooseCPU(why string) (Choice, error) {
	if _, err := findHostCompiler(); err != nil {
		return Choice{}, err
	}
	return Choice{Device: CPU, Reason: "running on the CPU under emulation, " + why}, nil
}
