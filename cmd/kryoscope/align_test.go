package main

import (
	"bufio"
	"strings"
	"testing"
)

func TestATableIsAlignedAsATerminalDrawsIt(t *testing.T) {
	var got strings.Builder
	c := console{out: bufio.NewWriter(&got)}
	c.printTable([][]string{{"Key", "Records", "Note"}, {"保密", "92", ""}, {"cafe\u0301", "7", "rare"}})
	const want = "Key   Records  Note\n保密  92\ncafe\u0301  7        rare\n"
	if err := c.out.Flush(); err != nil || got.String() != want {
		t.Errorf("got\n%s%v, want\n%s", got.String(), err, want)
	}
}
