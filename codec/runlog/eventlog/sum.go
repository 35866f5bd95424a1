package eventlog

import "github.com/kryoscope/kryoscope/codec/report"

// mostSum is far short of overflow, and only a damaged log reaches it.
const mostSum = 1 << 58

func sum(a, b int64) int64 { return min(a+b, mostSum) }

// product stops where sum does.
func product(bytes int64, n int) int64 {
	if float64(bytes)*float64(n) >= mostSum {
		return mostSum
	}
	return bytes * int64(n)
}

func addLoad(to *report.Load, l report.Load) {
	to.Bytes, to.Records = sum(to.Bytes, l.Bytes), sum(to.Records, l.Records)
}
