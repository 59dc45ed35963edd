package cudagen

import (
	"slices"
	"strings"

	"irls/internal/kir"
)

// The helpers that hold the C declarations of packed calls, each named after the first thing in it.
const (
	tvmTypes     = "DLTensor"
	tvmFunctions = "irls_register_packed"
)

// tvmWords holds the other names that those define.
const tvmWords = `DLDevice DLDeviceType DLDataType TVMValue
	kDLCPU kDLCUDA kDLCUDAHost kDLCUDAManaged kDLInt kDLUInt kDLFloat kDLOpaqueHandle kDLBfloat kDLDevice
	kTVMArgInt kTVMArgFloat kTVMOpaqueHandle kTVMNullptr kTVMDataType kTVMDLTensorHandle kTVMObjectHandle kTVMModuleHandle
	kTVMPackedFuncHandle kTVMStr kTVMBytes kTVMNDArrayHandle kTVMObjectRValueRefArg DLPACK_DLPACK_H_ TVM_RUNTIME_C_RUNTIME_API_H_`

var runtimeNames = strings.Join(kir.RuntimeFunctions, " ")

func init() {
	spelledBy((*printer).fail)
	spelledBy((*printer).onFailure)
	spelledBy(func(p *printer, s *kir.Probe) { p.effect(&s.Origin, s.Var, p.helper("is_pageable"), p.expr(s.Address)) })
}

// useRuntime includes all the functions of the runtime, since the rest of the program may call any.
func (f *file) useRuntime() {
	for _, name := range []string{tvmTypes, tvmFunctions, "LastError", "IRLS_ONE_PER_PROGRAM"} {
		f.used[name] = true
	}
}

// runtimeDeclarations returns the types and functions that a C caller needs.
func runtimeDeclarations() []kir.Line {
	var w kir.Writer
	for _, name := range []string{tvmTypes, tvmFunctions} {
		w.Gap()
		for line := range strings.SplitSeq(helpers()[slices.IndexFunc(helpers(), func(h helper) bool { return h.name == name })].text, "\n") {
			w.Write(nil, line)
		}
	}
	return w.Lines
}

func (p *printer) fail(s *kir.Fail) {
	if s.Reason != "" {
		p.linef(&s.Origin, "TVMAPISetLastError(%s);", stringLiteral(s.Reason))
	}
	p.linef(&s.Origin, "%s();", p.helper("throw_last_error"))
}

func (p *printer) onFailure(s *kir.OnFailure) {
	name := p.names.Of(kir.Prepare, "on_failure")
	switch {
	case s.Step == kir.Prepare:
		p.linef(&s.Origin, "%s %s;", p.helper("FreeOnFailure"), name)
	case s.Address == nil:
		p.linef(&s.Origin, "%s.%s();", name, s.Step)
	default:
		p.linef(&s.Origin, "%s.%s(%s);", name, s.Step, p.expr(s.Address))
	}
}

// streamSync lets a file with packed functions run without a GPU, as long as it queues nothing.
func (p *printer) streamSync(s *kir.StreamSync) {
	if p.hasLastError {
		p.try(&s.Origin, p.helper("wait_for_stream"), "stream")
	} else {
		p.try(&s.Origin, "cudaStreamSynchronize", "stream")
	}
}
