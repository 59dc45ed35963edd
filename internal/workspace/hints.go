package workspace

// HintKinds chooses among the kinds of hint.
type HintKinds struct{ Types, Kernels bool }
