package judge

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var number = regexp.MustCompile(`[-+]?(?:\b(?:nan|inf)\b|\d+\.?\d*(?:e[-+]?\d+)?)`)

// SameNumbers compares the numbers in two program outputs, heap addresses aside. Each pair must
// satisfy |got - want| <= tolerance * max(1, |want|); a tolerance of zero asks for the same
// digits, so that it tells 64-bit integers apart. A NaN matches a NaN of either sign.
func SameNumbers(got, want string, tolerance float64) error {
	gots, wants := numbersIn(got), numbersIn(want)
	for i := range min(len(gots), len(wants)) {
		if !agree(gots[i], wants[i], tolerance) {
			return fmt.Errorf("number %d is %s, want %s", i+1, gots[i], wants[i])
		}
	}
	if len(gots) != len(wants) {
		return fmt.Errorf("got %d numbers, want %d", len(gots), len(wants))
	}
	return nil
}

func numbersIn(output string) []string {
	return number.FindAllString(heapAddress.ReplaceAllString(output, ""), -1)
}

func agree(got, want string, tolerance float64) bool {
	if got == want || strings.HasSuffix(got, "nan") && strings.HasSuffix(want, "nan") {
		return true
	}
	a, errA := strconv.ParseFloat(got, 64)
	b, errB := strconv.ParseFloat(want, 64)
	if errA != nil || errB != nil || tolerance == 0 || math.IsInf(b, 0) {
		return false
	}
	return math.Abs(a-b) <= tolerance*max(1, math.Abs(b))
}
