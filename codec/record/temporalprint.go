package record

import (
	"bytes"
	"strconv"
)

// appendPadded appends a prefix, and then n with at least so many digits after any sign.
func appendPadded(dst []byte, prefix string, n int64, digits int) []byte {
	if dst = append(dst, prefix...); n < 0 {
		dst, n = append(dst, '-'), -n
	}
	for rest := n / 10; digits > 1; digits, rest = digits-1, rest/10 {
		if rest == 0 {
			dst = append(dst, '0')
		}
	}
	return strconv.AppendInt(dst, n, 10)
}

// appendClock leaves out seconds that are zero, and writes a fraction in groups of three digits.
func appendClock(dst []byte, second, nano int64) []byte {
	dst = appendPadded(appendPadded(dst, "", second/3600, 2), ":", second/60%60, 2)
	if second%60 != 0 || nano != 0 {
		dst = appendPadded(dst, ":", second%60, 2)
	}
	if nano == 0 {
		return dst
	}
	digits := 9
	for ; nano%1000 == 0; nano /= 1000 {
		digits -= 3
	}
	return appendPadded(dst, ".", nano, digits)
}

func appendOffset(dst []byte, seconds int64) []byte {
	switch {
	case seconds == 0:
		return append(dst, 'Z')
	case seconds < 0:
		return appendClock(append(dst, '-'), -seconds, 0)
	}
	return appendClock(append(dst, '+'), seconds, 0)
}

// appendAmount appends such as 3D, or nothing for zero.
func appendAmount(dst []byte, n int64, unit byte) []byte {
	if n == 0 {
		return dst
	}
	return append(strconv.AppendInt(dst, n, 10), unit)
}

// appendDuration gives each part of a negative duration its own sign.
func appendDuration(dst []byte, seconds, nano int64) []byte {
	negative := seconds < 0
	if negative && nano > 0 {
		seconds, nano = seconds+1, nanosPerSecond-nano
	}
	dst = appendAmount(appendAmount(append(dst, "PT"...), seconds/3600, 'H'), seconds/60%60, 'M')
	if seconds%60 == 0 && nano == 0 && seconds != 0 {
		return dst
	}
	if negative && seconds%60 == 0 {
		dst = append(dst, '-')
	}
	if dst = strconv.AppendInt(dst, seconds%60, 10); nano > 0 {
		dst = bytes.TrimRight(appendPadded(dst, ".", nano, 9), "0")
	}
	return append(dst, 'S')
}

func appendPeriod(dst []byte, n [3]int64) []byte {
	if n == [3]int64{} {
		return append(dst, "P0D"...)
	}
	return appendAmount(appendAmount(appendAmount(append(dst, 'P'), n[0], 'Y'), n[1], 'M'), n[2], 'D')
}
