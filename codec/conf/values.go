package conf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The setters take just the spellings that Spark takes, so that an exported value starts a job.

func boolean(field func(*Settings) *bool) setter {
	return func(s *Settings, value string) error {
		on := strings.EqualFold(value, "true")
		if !on && !strings.EqualFold(value, "false") {
			return errors.New("true or false")
		}
		*field(s) = on
		return nil
	}
}

func integer(least, most int, field func(*Settings) *int) setter {
	return func(s *Settings, value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return fmt.Errorf("a whole number from %d to %d", least, most)
		}
		*field(s) = n
		return nil
	}
}

// javaDouble matches the decimal forms of Double.parseDouble, and gives the number without its suffix.
func javaDouble(value string) (string, bool) {
	if last := len(value) - 1; last > 0 && strings.ContainsRune("fFdD", rune(value[last])) {
		value = value[:last]
	}
	return value, strings.Trim(value, "0123456789.eE+-") == ""
}

func number(least, most float64, field func(*Settings) *float64) setter {
	return func(s *Settings, value string) error {
		digits, ok := javaDouble(value)
		n, err := strconv.ParseFloat(digits, 64)
		if !ok || err != nil || n < least || n > most {
			return fmt.Errorf("a number from %g to %g", least, most)
		}
		*field(s) = n
		return nil
	}
}

func size(least, most int64, field func(*Settings) *int64) setter {
	return func(s *Settings, value string) error {
		n, err := ParseSize(value, 1)
		if err != nil || n < least || n > most {
			return fmt.Errorf("a size from %s to %s, written with k, m, g or no unit", SizeText(least), SizeText(most))
		}
		*field(s) = n
		return nil
	}
}

const unset = -1

// mebibytes is for the sizes of a container, of which a bare number counts MiB.
func mebibytes(field func(*Settings) *int64) setter {
	return func(s *Settings, value string) error {
		n, err := ParseSize(value, mib)
		if value == "" {
			n = unset
		} else if err != nil || n > 64<<40 {
			return errors.New("a size up to 64t, written with m, g or as a number of MiB")
		}
		*field(s) = n
		return nil
	}
}

// orUnset also takes no value, which leaves the field as it is.
func orUnset(set setter) setter {
	return func(s *Settings, value string) error {
		if value == "" {
			return nil
		}
		return set(s, value)
	}
}

// byteCount is for the sizes that Spark reads as a plain number.
func byteCount(least, most int64, field func(*Settings) *int64) setter {
	return func(s *Settings, value string) error {
		n, err := strconv.ParseInt(value, 10, 64)
		if err != nil || n < least || n > most {
			return fmt.Errorf("a number of bytes from %d to %d, in digits alone: Spark takes no unit here", least, most)
		}
		*field(s) = n
		return nil
	}
}

var codecsByClass = map[string]string{
	"org.apache.spark.io.LZ4CompressionCodec":    "lz4",
	"org.apache.spark.io.SnappyCompressionCodec": "snappy",
	"org.apache.spark.io.ZStdCompressionCodec":   "zstd",
}

// setCompressionCodec takes the short name in any case, or the class's name as it is.
func setCompressionCodec(s *Settings, value string) error {
	short := cmp.Or(codecsByClass[value], strings.ToLower(value))
	if !slices.Contains(CompressionCodecs, short) {
		return fmt.Errorf("a modelled codec; choose from %s", strings.Join(CompressionCodecs, ", "))
	}
	s.CompressionCodec = short
	return nil
}
