package runner

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

type card struct{ name, arch string }

func (c card) choice() Choice {
	return Choice{Device: GPU, Arch: c.arch, Reason: fmt.Sprintf("running on the GPU, %s (%s)", c.name, c.arch)}
}

var cardLine = regexp.MustCompile(`(?m)^(.+), (\d+)\.(\d)\s*$`)

// findCard asks the driver for the GPU that a CUDA program would use.
func findCard(ctx context.Context) (card, bool) {
	cmd := exec.CommandContext(ctx, "nvidia-smi", "--query-gpu=name,compute_cap", "--format=csv,noheader")
	if visible, set := os.LookupEnv("CUDA_VISIBLE_DEVICES"); set { // nvidia-smi itself ignores this.
		first, _, _ := strings.Cut(visible, ",")
		if first == "" || first == "-1" {
			return card{}, false
		}
		cmd.Args = append(cmd.Args, "--id="+first)
	}
	cmd.WaitDelay = pipeGrace
	output, err := cmd.Output()
	fields := cardLine.FindStringSubmatch(string(output))
	if err != nil || fields == nil {
		return card{}, false
	}
	return card{name: fields[1], arch: "sm_" + fields[2] + fields[3]}, true
}

// defaultToolkit is where NVIDIA's Linux installers put CUDA, without adding it to PATH.
var defaultToolkit = "/usr/local/cuda"

func findNVCC() (string, error) {
	candidates := []string{"nvcc"}
	for _, toolkit := range []string{os.Getenv("CUDA_HOME"), os.Getenv("CUDA_PATH"), defaultToolkit} {
		if toolkit != "" {
			candidates = append(candidates, filepath.Join(toolkit, "bin", "nvcc"))
		}
	}
	if path := firstProgram(candidates...); path != "" {
		return path, nil
	}
	return "", &MissingToolError{"nvcc", "install the CUDA toolkit, and put nvcc on PATH or set CUDA_HOME"}
}

func buildForGPU(ctx context.Context, folder string, options Options) error {
	nvcc, err := findNVCC()
	if err != nil {
		return err
	}
	arguments := []string{"-std=c++17", "-O2", "-arch=" + options.Arch, "-o", programName, sourceName}
	host, err := namedHostCompiler()
	if err != nil {
		return err
	}
	if len(host) == 1 { // nvcc takes a program here, not a command line.
		arguments = append(arguments, "-ccbin", host[0])
	}
	return compile(ctx, folder, []string{nvcc}, append(arguments, options.Flags...)...)
}
