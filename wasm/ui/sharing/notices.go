package sharing

import (
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
)

// Notices shows what package route has to tell.
type Notices struct{ _ byte } // Vugu tells components apart by address, which empty ones share.

func (*Notices) role() string {
	if route.Page.News.Failure {
		return "alert"
	}
	return "status"
}

func (*Notices) class() string {
	if route.Page.News.Failure {
		return "notice news failure"
	}
	return "notice news"
}

func (*Notices) text() string {
	if route.Page.News.Failure {
		return words.Capital(route.Page.News.Text) + "."
	}
	return route.Page.News.Text
}

func (*Notices) undoText() string {
	if route.Page.News.Failure {
		return "Go to the playground"
	}
	return "Undo"
}
