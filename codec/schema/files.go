package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// File is one source file. Its Path names it in errors, and tells its language and its module.
type File struct {
	Path, Text string
	// Group numbers, from 1, the files and folders as the user gave them. A simple root is looked up
	// in the earliest group first. Where it is 0, the first file comes before all the others.
	Group int
}

// outputFolders hold what a build or an editor makes, unless they are packages under src.
var outputFolders = set("target build out bin node_modules")

// IsSource reports whether a file in a project's folder may declare classes. The path is relative
// to that folder.
func IsSource(path string) bool {
	inSources := false
	for name := range strings.SplitSeq(slashed(path), "/") {
		if name != "." && name != ".." && strings.HasPrefix(name, ".") || outputFolders[name] && !inSources {
			return false
		}
		inSources = inSources || name == "src" || name == "scala" || name == "java"
	}
	return languageOf(path) != ""
}

func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// isTest goes by the folder under src, as in src/test and src/it, or else by any folder named so.
func isTest(path string) bool {
	folders := strings.Split(path, "/")
	folders = folders[:len(folders)-1]
	for i, name := range slices.Backward(folders) {
		if name == "src" && i+1 < len(folders) {
			return folders[i+1] == "it" || strings.Contains(strings.ToLower(folders[i+1]), "test")
		}
	}
	return slices.Contains(folders, "test") || slices.Contains(folders, "tests")
}

// decoded returns a file's text with plain line ends, from UTF-16 too if a mark says that it is.
func decoded(text string) string { return plainLines(plain.FromUTF16(text)) }

// sourceFiles leaves out what is no text, and takes a gathered text apart again.
func sourceFiles(files []File) []*sourceFile {
	var sources []*sourceFile
	for i, f := range files {
		add := func(path, text string, language Language) {
			sources = append(sources, &sourceFile{
				File: File{path, text, cmp.Or(f.Group, 1+min(i, 1))}, language: language, position: len(sources), test: isTest(path),
			})
		}
		if len(f.Text) > MaxFileSize {
			continue
		}
		path, text := slashed(f.Path), decoded(f.Text)
		language := languageOf(path)
		switch parts := splitFiles(text); {
		case strings.ContainsRune(text, 0):
		case len(parts) > 1:
			for _, p := range parts {
				add(path, text[p.start:p.end], p.language)
				sources[len(sources)-1].skipped = p.line - 1
			}
		case language == "" || len(files) == 1 && !readsAs(text, language):
			if language = detect(text); language != SQL {
				add(path, text, language)
			}
		default:
			add(path, text, language)
		}
	}
	return sources
}

// readsAs reports whether a file is in the language that its name says, which one saved from an
// article may not be.
func readsAs(text string, language Language) bool {
	detected := detect(text)
	if detected == language || detected == SQL {
		return true
	}
	declared := func(language Language) (n int) {
		u := readParts(text, []part{{extent: extent{0, len(text)}, line: 1, language: language}})
		for _, d := range u.decls {
			n += 1 + len(d.members)
		}
		return n
	}
	return declared(language) >= declared(detected)
}

// isWhole reports whether a text is no source file, but a DataFrame's schema or a shell's transcript.
func isWhole(text string) bool {
	if columns, _, err := parseStructType(text); columns != nil || err != nil || isTree(text) {
		return true
	}
	if _, err := parseDDL(text, text); err == nil {
		return true
	}
	if _, prompted := stripPrompts(text); !prompted {
		return false
	}
	// A comment in a source file may quote a shell.
	l := newLexer(text, Scala)
	for t := l.next(); t.kind != end; t = l.next() {
		if t.is("scala") && strings.HasPrefix(l.rest, ">") {
			return true
		}
	}
	return l.err != nil
}
