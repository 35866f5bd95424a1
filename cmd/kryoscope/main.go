// Command kryoscope shows the bytes that Spark would cache for some records, and serves the
// playground that does the same in a browser.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/pflag"
)

// version is set by build.sh.
var version = "dev"

// commands lists the commands, in the order of the help.
var commands = []command{
	serveCommand,
	compareCommand,
	encodeCommand,
	cacheCommand,
	shuffleCommand,
	logsCommand,
	explainCommand,
	adviseCommand,
	exportCommand,
	checkCommand,
	linkCommand,
}

// command is one subcommand.
type command struct {
	name     string
	operands string // as the help shows them
	summary  string
	// setup declares the flags, and returns what to run once they are parsed.
	setup func(flags *pflag.FlagSet) action
}

type action func(ctx context.Context, c *console, operands []string) error

// The exit statuses.
const (
	exitOK = iota
	exitBadInput
	exitBadUsage
	exitInterrupted = 130
)

// usageError is a fault in the command line itself, not in what it points to.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends even a server that waits for its requests.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &console{in: stdin, out: bufio.NewWriter(stdout), err: stderr}
	if len(args) > 0 && args[0] == serveCommand.name {
		return runToEnd(ctx, c, args) // It gives its requests time to finish.
	}
	status := make(chan int, 1)
	go func() { status <- runToEnd(ctx, c, args) }()
	// No context ends a wait on a terminal or a pipe, so a command that does not stop is left behind.
	const timeToStop = 200 * time.Millisecond
	select {
	case s := <-status:
		return s
	case <-ctx.Done():
	}
	select {
	case <-status:
	case <-time.After(timeToStop):
	}
	return exitInterrupted
}

func runToEnd(ctx context.Context, c *console, args []string) int {
	err := dispatch(ctx, c, args)
	c.clearProgress()
	if flushErr := c.out.Flush(); err == nil {
		err = flushErr
	}
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.As(err, new(usageError)):
		c.warn(err.Error())
		return exitBadUsage
	default:
		c.warn(err.Error())
		return exitBadInput
	}
}

func dispatch(ctx context.Context, c *console, args []string) error {
	if len(args) == 0 {
		return usagef("name a command\n\n%s", overview())
	}
	switch name := args[0]; {
	case name == "help" && len(args) > 1:
		args = []string{args[1], "--help"}
	case name == "help" || name == "--help" || name == "-h":
		c.println(overview())
		return nil
	case name == "--version":
		c.println("kryoscope " + version)
		return nil
	}
	i := slices.IndexFunc(commands, func(cmd command) bool { return cmd.name == args[0] })
	if i < 0 {
		return usagef("there is no command %q\n\n%s", args[0], overview())
	}
	cmd := commands[i]
	flags := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	flags.SortFlags, flags.Usage = false, func() {}
	act := cmd.setup(flags)
	switch err := flags.Parse(args[1:]); {
	case errors.Is(err, pflag.ErrHelp):
		c.printf("%s.\n\nUsage: kryoscope %s [flags] %s\n\n%s", cmd.summary, cmd.name, cmd.operands, flags.FlagUsagesWrapped(100))
		return nil
	case err != nil:
		return usagef("%v; see kryoscope %s --help", err, cmd.name)
	}
	return act(ctx, c, flags.Args())
}

func overview() string {
	text := "Kryoscope shows the bytes that Spark would cache for your records.\n\nUsage: kryoscope COMMAND [flags]\n\n"
	for _, cmd := range commands {
		text += fmt.Sprintf("  %-8s %s\n", cmd.name, cmd.summary)
	}
	return text + "\nkryoscope COMMAND --help lists a command's flags, and kryoscope --version names the release."
}
