package footer

import (
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
)

const (
	// maxThriftDepth is far more than the format's own structures have.
	maxThriftDepth = 20
	// leastStructBytes is less than the required fields of any struct in a long list take.
	leastStructBytes = 3
	maxListItems     = 500_000
)

var errAbsurd = errors.New("it claims more than it holds")

// Decode reads the Thrift struct at the start of data into v, and returns its length. The error is
// io.ErrUnexpectedEOF if data ends too soon. The library allocates whatever a list claims, and
// recurses as deep as it is led, so it gets only what has been walked to its end.
func Decode(data []byte, v any) (int, error) {
	r := new(thrift.CompactProtocol).NewReaderFromBytes(data)
	if err := walk(r, thrift.STRUCT, 0); errors.Is(err, io.EOF) {
		return 0, io.ErrUnexpectedEOF
	} else if err != nil {
		return 0, err
	}
	r.ResetBytes(data)
	err := thrift.NewDecoder(r).Decode(v)
	return r.BytesRead(), err
}

func walk(r thrift.Reader, t thrift.Type, depth int) (err error) {
	if depth > maxThriftDepth {
		return errors.New("it nests too deep")
	}
	switch t {
	case thrift.TRUE, thrift.FALSE, thrift.I8:
		_, err = r.ReadInt8()
	case thrift.I16, thrift.I32, thrift.I64:
		_, err = r.ReadInt64()
	case thrift.DOUBLE:
		_, err = r.ReadFloat64()
	case thrift.BINARY:
		_, err = r.ReadBytes() // A slice of the input.
	case thrift.LIST, thrift.SET:
		return walkList(r, depth)
	case thrift.STRUCT:
		return walkStruct(r, depth)
	default:
		return errors.New("it holds a value of no known type")
	}
	return err
}

func walkList(r thrift.Reader, depth int) error {
	start := r.BytesRead()
	list, err := r.ReadList()
	if list.Size > maxListItems {
		return fmt.Errorf("it claims a list of %d items", list.Size)
	}
	for i := int32(0); i < list.Size && err == nil; i++ {
		err = walk(r, list.Type, depth+1)
	}
	if err == nil && list.Type == thrift.STRUCT && (r.BytesRead()-start)/leastStructBytes < int(list.Size)-1 {
		return errAbsurd
	}
	return err
}

func walkStruct(r thrift.Reader, depth int) error {
	for {
		field, err := r.ReadField()
		if err != nil || field.Type == thrift.STOP {
			return err
		}
		if field.Type == thrift.TRUE || field.Type == thrift.FALSE { // The type is the value.
			continue
		}
		if err := walk(r, field.Type, depth+1); err != nil {
			return err
		}
	}
}
