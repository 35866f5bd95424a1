//go:build unix

package main

import (
	"context"
	"io"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestAnInterruptStopsACommandThatWaitsForInput(t *testing.T) {
	namedPipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(namedPipe, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"compare", "-"}, {"logs", "-"}, {"explain", "--bytes", "-"}, {"compare", namedPipe}, {"logs", namedPipe},
	} {
		stdin, silent := io.Pipe()
		ctx, interrupt := context.WithCancel(t.Context())
		time.AfterFunc(20*time.Millisecond, interrupt)
		status := make(chan int, 1)
		go func() { status <- run(ctx, args, stdin, io.Discard, io.Discard) }()
		select {
		case got := <-status:
			if got != exitInterrupted {
				t.Errorf("%q: exit status %d", args, got)
			}
		case <-time.After(10 * time.Second):
			t.Errorf("%q still waits", args)
		}
		silent.Close()
	}
}
