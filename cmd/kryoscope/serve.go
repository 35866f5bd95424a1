package main

import (
	"context"
	"fmt"
	"net"
	"net/http"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/site"
	"github.com/kryoscope/kryoscope/site/share"
	"github.com/kryoscope/kryoscope/site/share/filestore"
)

// defaultAddress has a fixed port since a browser keeps its experiments by address.
const defaultAddress = "127.0.0.1:8470"

var serveCommand = command{
	name:    "serve",
	summary: "Run the playground",
	setup: func(flags *pflag.FlagSet) action {
		address := flags.String("addr", defaultAddress, "the `HOST:PORT` to listen on")
		data := flags.String("data", "", "keep short links in `DIR` (default: no short links, and nothing is written)")
		maxData := flags.String("max-data", "1g", "the `SIZE` that all short links together may take")
		return func(ctx context.Context, c *console, operands []string) error {
			if len(operands) > 0 {
				return usagef("serve takes only flags; see kryoscope serve --help")
			}
			if _, _, err := net.SplitHostPort(*address); err != nil {
				return usagef("--addr %q is not HOST:PORT, such as %s", *address, defaultAddress)
			}
			maxBytes, err := conf.ParseAnySize(*maxData)
			if err != nil {
				return usagef("--max-data: %v", err)
			}
			handler, err := playground(*data, maxBytes)
			if err != nil {
				return err
			}
			return serve(ctx, c, handler, *address, flags.Changed("addr"))
		}
	},
}

func playground(data string, maxBytes int64) (http.Handler, error) {
	files, err := site.Embedded()
	if err != nil {
		return nil, err
	}
	page, err := site.NewHandler(files)
	if err != nil || data == "" {
		return page, err
	}
	store, err := filestore.Open(data, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("--data: %w", err)
	}
	return share.NewHandler(store, new(share.MemoryLimiter), page), nil
}

func serve(ctx context.Context, c *console, handler http.Handler, address string, chosen bool) error {
	listener, err := net.Listen("tcp", address)
	if err != nil && !chosen {
		c.warn(address + " is taken, so this is on another port")
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return fmt.Errorf("%w; choose another --addr", err)
	}
	defer listener.Close()
	at := *listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		c.warn("other machines can reach the playground too")
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	c.printf("Kryoscope is at http://%s/ (Ctrl-C stops it)\n", &at)
	if err := c.out.Flush(); err != nil {
		return err
	}
	return site.Serve(ctx, listener, handler)
}
