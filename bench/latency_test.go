package bench_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"irls/internal/judge"
)

var alone = flag.Bool("alone", false, "leave mlir-lsp-server out of BenchmarkLatency")

// figures holds the samples of each measure: times in ms, and memory in MB.
type figures map[string][]float64

func (f figures) median(measure string) float64 {
	return slices.Sorted(slices.Values(f[measure]))[len(f[measure])/2]
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// editSession starts a server, opens a text in it, makes and repairs slips, and hovers.
// An edit is timed until the diagnostics of its version arrive, which must be the right ones.
func (f figures) editSession(b *testing.B, server *exec.Cmd, wholeText bool, text string) {
	toServer, _ := server.StdinPipe()
	fromServer, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	s := connect(b, fromServer, toServer)
	s.wholeText = wholeText
	since := func(measure string, start time.Time) {
		f[measure] = append(f[measure], time.Since(start).Seconds()*1000)
	}
	check := func(measure string, send func(), breaks bool) {
		defer since(measure, time.Now())
		if send(); s.hasErrors(b) != breaks {
			b.Fatalf("%s has the wrong diagnostics after %q", server.Path, measure)
		}
	}
	check("open", s.opening(b, text), false)
	for _, slip := range slipsIn(text) {
		for i, edit := range slip.edits {
			check(slip.name, s.editing(b, edit), i == 0)
		}
	}
	start := time.Now()
	s.call(b, "textDocument/hover", s.at(operandAfter(text, len(text)/2)-int32(len(operandSite))+1))
	since("hover", start)

	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid))
	if match := peakMemory.FindSubmatch(status); match != nil { // only on Linux
		kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
		f["memory"] = append(f["memory"], kilobytes/1024)
	}
}

// BenchmarkLatency has both servers, as processes, take turns at the same session, and logs the medians.
func BenchmarkLatency(b *testing.B) {
	irls := buildCommand(b)
	eachWorkload(b, func(b *testing.B, text string) {
		ours, theirs := figures{}, figures{}
		for b.Loop() {
			if ours.editSession(b, exec.Command(irls, "serve"), false, text); !*alone {
				theirs.editSession(b, exec.Command(judge.Path(b, "mlir-lsp-server"), "--log=error"), true, text)
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(len(text))/1e6, "text-MB")
		for _, measure := range slices.Sorted(maps.Keys(ours)) {
			row := fmt.Sprintf("%-7s irls %7.1f", measure, ours.median(measure))
			if !*alone {
				row += fmt.Sprintf("  peer %7.1f  %6.1fx", theirs.median(measure), theirs.median(measure)/ours.median(measure))
			}
			b.Log(row)
		}
	})
}
