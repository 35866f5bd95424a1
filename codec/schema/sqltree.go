package schema

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// branch starts a column in the output of printSchema().
const branch = "|--"

// cutBranch returns how many bars stand before a line's column, and the rest of the line.
func cutBranch(line string) (depth int, rest string, ok bool) {
	margin, rest, ok := strings.Cut(line, branch)
	// A notebook or a doc comment may have put its own mark before each line.
	ok = ok && strings.Trim(margin, "|/*#> \t\u00a0"+plain.Mark) == "" && span(rest, isBlank) > 0
	return strings.Count(margin, "|"), strings.TrimLeftFunc(rest, isBlank), ok
}

// isTree reports whether source is a tree, rather than code with a tree in a comment.
func isTree(source string) bool {
	for line := range strings.Lines(source) {
		if _, _, ok := cutBranch(line); ok {
			commented := !strings.HasPrefix(strings.TrimFunc(line, isBlank), "|") || strings.Contains(source, "/*")
			return !commented || !strings.Contains(source, "class ")
		}
	}
	return false
}

// parseTree reads the output of printSchema(), and skips the prompts around it.
func parseTree(source string) ([]*column, *Error) {
	root := &column{kind: Object}
	open, lineEnd := []*column{root}, -1
	for i, line := range strings.Split(source, "\n") {
		lineEnd += 1 + len(line)
		depth, text, ok := cutBranch(line)
		switch {
		case !ok && strings.TrimSpace(line) == "root" && len(root.children) > 0:
			return nil, errorAt(i+1, "a second schema starts here; keep only one")
		case !ok && strings.HasPrefix(strings.TrimSpace(line), "|") && strings.Contains(line, "= "):
			return nil, errorAt(i+1, "expected a column, such as |-- id: long (nullable = false)")
		case !ok:
			continue
		case depth >= len(open) || open[depth].kind.IsScalar() || open[depth].kind == Array:
			return nil, errorAt(i+1, "this column is indented under no struct, array or map")
		case depth >= MaxNesting:
			return nil, errorAt(i+1, "columns nest more than %d deep", MaxNesting)
		}
		c, err := treeColumn(text, i+1, lineEnd-len(text))
		if err != nil {
			return nil, err
		}
		open[depth].children = append(open[depth].children, c)
		open = append(open[:depth+1], c)
	}
	return root.children, checkTree(root)
}

// treeColumn reads from the right, since a name may hold anything.
func treeColumn(text string, line, offset int) (*column, *Error) {
	c := &column{line: line, nullable: true}
	if i := strings.LastIndexByte(text, '('); i >= 0 && strings.Contains(text[i:], "=") {
		text, c.nullable = text[:i], !strings.Contains(text[i:], "false")
	}
	text = strings.TrimRightFunc(text, isBlank)
	colon := strings.LastIndexByte(text, ':')
	if colon < 0 {
		return nil, errorAt(line, "expected a column, such as |-- id: long (nullable = false)")
	}
	c.name = strings.ToValidUTF8(text[:colon], "\ufffd")
	typeName := strings.TrimLeftFunc(text[colon+1:], isBlank)
	c.spelled = extent{offset + len(text) - len(typeName), offset + len(text)}
	typeName, _, _ = strings.Cut(typeName, " collate ")
	typeName, numbers, sized := strings.Cut(strings.TrimSuffix(typeName, ")"), "(")
	var args []string
	if sized {
		args = strings.Split(numbers, ",")
	}
	return c, c.setType(typeName, args)
}

func checkTree(c *column) *Error {
	switch {
	case c.kind == Seq && len(c.children) != 1:
		return errorAt(c.line, "column %s: an array needs one element line under it; print the schema to its full depth", clip(c.name))
	case c.kind == Map && len(c.children) != 2:
		return errorAt(c.line, "column %s: a map needs a key and a value line under it; print the schema to its full depth", clip(c.name))
	case c.kind == Object && len(c.children) == 0:
		return errorAt(c.line, "column %s: this struct has no fields under it; print the schema to its full depth", clip(c.name))
	case c.kind == Map:
		c.children[0].nullable = false
	}
	for _, child := range c.children {
		if err := checkTree(child); err != nil {
			return err
		}
	}
	return nil
}
