package service

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog/eventlog"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// openLog is the last log that was read, so that choosing a part of it reads nothing.
type openLog struct {
	serial int
	*report.Log
}

func readLog(ctx context.Context, call *Call, args protocol.LogArgs) (protocol.LogPart, error) {
	s := call.service
	if s.log.Log == nil || s.log.serial != args.Serial {
		s.log = openLog{}
		files, err := logFiles(ctx, call, args)
		if err != nil {
			return protocol.LogPart{}, err
		}
		log, err := eventlog.Read(ctx, files, decodeUTF16)
		if err = cmp.Or(ctx.Err(), err); err != nil { // A read that was cancelled is no cut log.
			return protocol.LogPart{}, err
		}
		s.log = openLog{args.Serial, log}
	}
	return partOf(s.log.Log, args), nil
}

func logFiles(ctx context.Context, call *Call, args protocol.LogArgs) (files []eventlog.File, err error) {
	if call.File == nil {
		return nil, errors.New("the log query has no file")
	}
	progress := experiment.Progress{Step: "Reading the log", Total: call.File.Size()}
	whole := watchedFile{call.File, func(n int) error {
		progress.Done = min(progress.Done+int64(n), progress.Total)
		call.Progress(progress)
		return ctx.Err()
	}}
	add := func(name string, start, size int64) {
		files = append(files, eventlog.File{Name: name, Open: func() (io.ReadCloser, error) {
			return section{io.NewSectionReader(whole, start, size)}, nil
		}})
	}
	if args.ListBytes == 0 {
		add(args.Name, 0, call.File.Size())
		return files, nil
	}
	err = eachFile(io.NewSectionReader(call.File, 0, args.ListBytes), add)
	return files, err
}

// watchedFile tells of each read, which fails where that does.
type watchedFile struct {
	file io.ReaderAt
	read func(bytes int) error
}

func (f watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	if err := f.read(len(p)); err != nil {
		return 0, err
	}
	return f.file.ReadAt(p, offset)
}

type section struct{ *io.SectionReader }

func (section) Close() error { return nil }

// decodeUTF16 is enough for a log, whose encoding only its mark can name.
func decodeUTF16(name string, r io.Reader) (io.Reader, error) {
	order := unicode.LittleEndian
	if name == "utf-16be" {
		order = unicode.BigEndian
	}
	return unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(r), nil
}

// Unpack returns the start of the text in the start of a file, which may be compressed as a log can be.
func Unpack(start string) string {
	const enough = 64 << 10
	var text strings.Builder
	if unpacked, err := compress.NewReader(bufio.NewReader(strings.NewReader(start))); err == nil {
		if decoded, _, err := plain.Open(unpacked, "", decodeUTF16); err == nil {
			_, _ = io.CopyN(&text, decoded, enough) // It may well stop inside a chunk.
		}
	}
	return strings.TrimPrefix(text.String(), plain.Mark)
}
