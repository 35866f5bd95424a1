package browsertest

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

var firefoxNames = []string{"firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"}

// quietFirefox turns off telemetry and all that Firefox fetches by itself, and name lookups too.
const quietFirefox = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("datareporting.usage.uploadEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.update.enabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
`

// Firefox is one tab of a Firefox with a fresh profile, driven over WebDriver BiDi.
type Firefox struct {
	Tab
	socket  *websocket.Conn
	context string
	lastID  int
}

type object = map[string]any

// OpenFirefox starts Firefox, for the length of the test, and opens address in it.
func OpenFirefox(t testing.TB, address string) *Firefox {
	t.Helper()
	f := &Firefox{}
	f.t, f.evaluate = t, f.evaluateInFirefox
	endpoint, err := startFirefox(t)
	f.check("start Firefox", err)
	f.socket, _, err = websocket.Dial(t.Context(), endpoint+"/session", nil) //nolint:bodyclose // Dial closes it.
	f.check("connect to Firefox", err)
	t.Cleanup(func() { _ = f.send("browser.close", object{}, new(any)) })
	f.socket.SetReadLimit(-1)

	f.do("session.new", object{"capabilities": object{}})
	f.do("session.subscribe", object{"events": []string{"log.entryAdded"}})
	f.do("script.addPreloadScript", object{"functionDeclaration": holdsAnswers})
	var tab struct{ Context string }
	f.check("open a tab", f.send("browsingContext.create", object{"type": "tab"}, &tab))
	f.context = tab.Context
	f.Go(address)
	return f
}

func startFirefox(t testing.TB) (endpoint string, err error) {
	program, err := findBrowser("KRYOSCOPE_FIREFOX", firefoxNames)
	if err != nil {
		return "", err
	}
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(quietFirefox), 0o600); err != nil {
		return "", err
	}
	ctx, kill := context.WithTimeout(context.Background(), 5*Patience)
	t.Cleanup(kill)
	cmd := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0")
	// A release build heeds services.settings.server only with the second of these.
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	log, err := cmd.StderrPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if _, endpoint, ok := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return endpoint, nil
		}
	}
	return "", errors.New("it ended without listening")
}

// send runs one command. Errors that the page has logged meanwhile fail the test.
func (f *Firefox) send(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	f.lastID++
	if err := wsjson.Write(ctx, f.socket, object{"id": f.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var message struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Level, Text string }
		}
		switch err := wsjson.Read(ctx, f.socket, &message); {
		case err != nil:
			return err
		case message.Params.Level == "error":
			f.t.Error("console error:", message.Params.Text)
		case message.Error != "":
			return fmt.Errorf("%s: %s", message.Error, message.Message)
		case message.ID == f.lastID:
			return json.Unmarshal(message.Result, result)
		}
	}
}

func (f *Firefox) do(method string, params object) {
	f.t.Helper()
	f.check(method, f.send(method, params, new(any)))
}

func (f *Firefox) evaluateInFirefox(script string) (string, error) {
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.send("script.evaluate", object{"expression": script, "target": object{"context": f.context}, "awaitPromise": true}, &reply)
	if err == nil && reply.ExceptionDetails != nil {
		err = errors.New(reply.ExceptionDetails.Text)
	}
	return reply.Result.Value, err
}

// Go opens address.
func (f *Firefox) Go(address string) {
	f.t.Helper()
	f.do("browsingContext.navigate", object{"context": f.context, "url": address, "wait": "complete"})
	f.WaitLive()
}

// Reload loads the page again.
func (f *Firefox) Reload() {
	f.t.Helper()
	f.do("browsingContext.reload", object{"context": f.context, "wait": "complete"})
	f.WaitLive()
}

// Fill replaces the text of a box in one edit, as a paste does.
func (f *Firefox) Fill(selector, text string) {
	f.t.Helper()
	f.Wait(`(e => (e.focus(), e.select(), document.execCommand("insertText", false, ` + Quote(text) + `)))(` + find(selector) + `)`)
}

// Upload chooses files in a file input. WebDriver cannot give it a folder.
func (f *Firefox) Upload(selector string, files ...string) {
	f.t.Helper()
	f.Wait(find(selector))
	var found struct{ Nodes []struct{ SharedID string } }
	f.check("find "+selector, f.send("browsingContext.locateNodes", object{"context": f.context, "locator": object{"type": "css", "value": selector}}, &found))
	f.do("input.setFiles", object{"context": f.context, "element": object{"sharedId": found.Nodes[0].SharedID}, "files": files})
}

// ClickText clicks the button, link, tab, label or summary whose visible text is text.
func (f *Firefox) ClickText(text string) {
	f.t.Helper()
	x, y := f.aim(findText(text), true)
	f.do("input.performActions", object{"context": f.context, "actions": []object{{
		"type": "pointer", "id": "mouse", "actions": []object{
			{"type": "pointerMove", "x": int(x), "y": int(y)},
			{"type": "pointerDown", "button": 0},
			{"type": "pointerUp", "button": 0},
		},
	}}})
}
