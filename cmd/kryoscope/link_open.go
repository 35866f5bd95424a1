package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/share"
	"github.com/kryoscope/kryoscope/site/share/api"
)

// openLink reads the value of --link: a link, a short link, a saved file, or - for standard input.
// Only a short link that stands on the command line itself makes it use the network.
func openLink(ctx context.Context, c *console, value string) (experiment.Experiment, error) {
	text, err := linkText(ctx, c, value)
	if err != nil {
		return experiment.Experiment{}, err
	}
	e, err := experiment.OpenLink(text)
	if _, _, short := experiment.FindShortLink(text); errors.Is(err, experiment.ErrNotLink) && short == nil {
		err = errors.New("this file holds a short link, which only its host can open; to ask that host, give the link itself to --link")
	}
	return e, err
}

func linkText(ctx context.Context, c *console, value string) (string, error) {
	_, missing := os.Stat(value)
	if value == "-" || missing == nil || strings.HasSuffix(value, experiment.LinkFileSuffix) {
		text, err := readFile(c, value, experiment.MaxLinkText)
		return string(text), err
	}
	address, id, err := experiment.FindShortLink(value)
	if errors.Is(err, experiment.ErrNotLink) {
		return value, nil
	}
	if err != nil {
		return "", err
	}
	page, err := url.Parse(strings.TrimLeft(address, "<("))
	if err != nil || !isWebAddress(page) {
		return "", errors.New("this short link does not say where it is kept; give its whole address, from http:// or https://")
	}
	c.warn("asking " + page.Host + " for this short link")
	return fetchLink(ctx, page.ResolveReference(&url.URL{Path: api.Links + "/" + id}), id)
}

func fetchLink(ctx context.Context, address *url.URL, id string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return "", err
	}
	client := http.Client{
		Timeout: time.Minute,
		// The user named this host, and no other.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	link, err := io.ReadAll(io.LimitReader(response.Body, api.MaxLinkBytes))
	switch {
	case err != nil:
		return "", err
	case response.StatusCode == http.StatusNotFound:
		return "", share.ErrNotFound
	case response.StatusCode != http.StatusOK:
		return "", fmt.Errorf("%s answered %s; open the link in a browser, and save it as a file", address.Host, response.Status)
	case api.ID(string(link)) != id:
		return "", fmt.Errorf("%s sent something other than this short link's experiment", address.Host)
	}
	return string(link), nil
}
