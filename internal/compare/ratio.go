package compare

import (
	"math"
	"time"
)

// lapTimes is what both sides took, in seconds, on the same words one after the other.
type lapTimes struct{ reference, tested float64 }

func (l lapTimes) sum() time.Duration {
	return time.Duration((l.reference + l.tested) * float64(time.Second))
}

// Ratio is the adapter's time over the reference's, with the range in which it lies with 99% confidence.
type Ratio struct {
	Value float64 `json:"ratio"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// studentT has the two-sided 99% points of Student's distribution, from one degree of freedom.
var studentT = []float64{63.66, 9.92, 5.84, 4.60, 4.03, 3.71, 3.50, 3.36, 3.25, 3.17, 3.11, 3.05, 3.01, 2.98, 2.95, 2.92, 2.90, 2.88, 2.86, 2.85}

// ratioOf is the ratio of the sums, with its usual standard error. It takes at least two laps.
func ratioOf(laps []lapTimes) Ratio {
	var sum lapTimes
	for _, lap := range laps {
		sum.reference, sum.tested = sum.reference+lap.reference, sum.tested+lap.tested
	}
	value, squares, count := sum.tested/sum.reference, 0.0, float64(len(laps))
	for _, lap := range laps {
		residual := lap.tested - value*lap.reference
		squares += residual * residual
	}
	relativeError := math.Sqrt(squares*count/(count-1)) / sum.tested
	factor := math.Exp(studentT[min(len(laps)-2, len(studentT)-1)] * relativeError)
	return Ratio{Value: value, Low: value / factor, High: value * factor}
}

// Two processes of one build differ by a few percent for as long as they live, which no number of laps shows.
const leastDifference = 1.1

func (r Ratio) isSlower() bool { return r.Low > 1 && r.Value > leastDifference }
func (r Ratio) isFaster() bool { return r.High < 1 && r.Value < 1/leastDifference }

// isClose reports whether the sides are unlikely to differ by much.
func (r Ratio) isClose() bool {
	const little, much = 1.2, 1.5
	return r.Low > 1/much && r.High < much && r.Value > 1/little && r.Value < little
}
