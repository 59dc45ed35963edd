package fusion

// Contraction says how a stage is a product of matrices.
type Contraction struct{}

// contractionObjects returns why a union that holds a contraction cannot be one kernel, or "".
func (c *candidate) contractionObjects() string { return "" }
