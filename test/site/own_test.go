package site_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/internal/labtest"
	"github.com/perceptron-lab/perceptronlab/internal/notebook"
	"github.com/perceptron-lab/perceptronlab/internal/output"
	"github.com/perceptron-lab/perceptronlab/internal/pack"
	"github.com/perceptron-lab/perceptronlab/internal/site"
)

// A course is an instructor's own folder of lessons.
type course struct {
	t    *testing.T
	root string
}

func (c course) lesson(name string, cells ...notebook.Cell) {
	data, err := notebook.New(cells...).Bytes()
	require.NoError(c.t, err)
	write(c.t, string(data), c.root, "notebooks", name)
}

func (c course) build(solutions bool) (*site.Site, error) {
	l := labtest.Open(c.t, site.MathPackage)
	l.Pack = &pack.Pack{Root: c.root}
	return site.Build(c.t.Context(), l, solutions)
}

// export writes the site into dir, and returns the warnings.
func (c course) export(dir string, solutions bool) string {
	s, err := c.build(solutions)
	require.NoError(c.t, err)
	require.NoError(c.t, output.Write(dir, "export", s.Files))
	return strings.Join(s.Warnings, "\n")
}

// printing returns a cell that has run and printed the text.
func printing(text, source string, tags ...string) notebook.Cell {
	cell := notebook.Code(source, tags...)
	cell["execution_count"] = 1
	cell["outputs"] = []any{map[string]any{"output_type": "stream", "name": "stdout", "text": text}}
	return cell
}

func TestAnInstructorsLinksWorkOrAreReported(t *testing.T) {
	outside := t.TempDir()
	c, dir := course{t, filepath.Join(outside, "course")}, t.TempDir()
	const description = `a "b" <i>&amp; $c$`
	figure := printing("", "%%")
	figure["outputs"] = []any{map[string]any{"output_type": "display_data", "metadata": map[string]any{"alt": description}, "data": map[string]any{"image/png": pixel}}}
	c.lesson("01-a.ipynb", notebook.Markdown("# 01 · a &lt;b&gt; & c\n\n"+
		"[own](<./10 мой: урок.ipynb#Вторая-часть>) [notes](../docs/a.md#the-second-part) [code](/p/a.go) [web](https://example.org/a.ipynb) "+
		"![dot](data/dot.svg) [gone](02-gone.ipynb) [top](#nowhere) [template](template.ipynb) [folder](data) [hidden](../.private) "+
		"[out](../../private.txt) [through](link.txt)\n\n"+`$\boldsymbol{w} \in \mathbb{R}^2, \cancel{\mathcal{L}}$`), figure)
	c.lesson("10 мой: урок.ipynb", notebook.Markdown("## Вторая часть"), notebook.Code("x := 1"))
	c.lesson("template.ipynb", notebook.Markdown("PRIVATE"))
	c.lesson("Untitled.ipynb", notebook.Markdown("PRIVATE"))
	write(t, "# A\n\n## The second part\n\n[b](b.md)", c.root, "docs", "a.md")
	write(t, "# B\n\n[a](a.md) [lesson](../notebooks/01-a.ipynb)", c.root, "docs", "b.md")
	write(t, "package p // <script>", c.root, "p", "a.go")
	write(t, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`, c.root, "notebooks", "data", "dot.svg")
	write(t, "PRIVATE", c.root, "docs", "unlinked.md")
	write(t, "PRIVATE", c.root, ".private")
	write(t, "PRIVATE", outside, "private.txt")
	require.NoError(t, os.Symlink(filepath.Join(outside, "private.txt"), filepath.Join(c.root, "notebooks", "link.txt")))

	warnings := c.export(dir, true)
	want := []string{
		"урок.ipynb: some cells have not been run", "Untitled.ipynb: it is left out", "02-gone.ipynb .*no such file",
		"template.ipynb .*not one of the lessons", "data .*a folder", "private .*hidden", "private.txt .*within the course",
		"link.txt .*within the course", "no heading #nowhere",
	}
	assert.Regexp(t, "^.*"+strings.Join(want, ".*\n.*")+".*$", warnings)
	assert.Empty(t, holding(t, dir, "PRIVATE"))

	r, titles := newReader(t, dir), []string{}
	r.crawl(func(string) { titles = append(titles, strings.TrimSuffix(r.MustInfo().Title, " · Perceptron Lab")) })
	assert.Equal(t, []string{"Perceptron Lab", "01 · a <b> & c", "10 мой: урок.ipynb", "A", "p/a.go", "B"}, titles)
	r.open("01-a.html")
	require.Equal(t, []string{"own", "notes", "code", "web", "top"}, r.texts("p a[href]", "e.textContent"))
	assert.Equal(t, []string{"dot", description}, r.texts("img", "e.naturalWidth ? e.alt : 'broken'"))
	assert.Len(t, r.texts(".MathJax_SVG svg", "e.tagName"), 1)
	r.MustElementR("a", "own").MustClick()
	assert.Equal(t, "Вторая часть", r.MustElement("h2:target").MustText())
}

// pixel is a PNG of one pixel.
const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="

func TestNoSolutionIsLeftAnywhere(t *testing.T) {
	c, dir := course{t, t.TempDir()}, t.TempDir()
	solution := func(code string) notebook.Cell {
		return notebook.Markdown("[why](../docs/why.md)\n\n```go\n"+code+"\n```", "solution")
	}
	blank := printing("", "var BLANK int", "exercise")
	blank.Metadata()["answer"] = "SECRET"
	c.lesson("01-a.ipynb", notebook.Markdown("[check](exercise/a.go)"),
		blank, printing("Not yet. Want SECRET1", "%%", "check"), solution("var SECRET2 = 1"),
		printing("", "var SECRET3 = 2", "exercise"), printing("Correct.", "%%", "check"), solution("var a = 1 + 1"),
		printing("", "var  SECRET4 = 3\n", "exercise"), printing("Not attempted.", "%%", "check"), solution("var SECRET4 = 3"),
		notebook.Markdown("<details><summary>Solution</summary>SECRET7, with no tag</details>"))
	write(t, "SECRET5", c.root, "docs", "why.md")
	write(t, "package SECRET6", c.root, "notebooks", "exercise", "a.go")

	assert.Empty(t, c.export(dir, true))
	for _, n := range "1234567" {
		assert.NotEmpty(t, holding(t, dir, "SECRET"+string(n)), string(n))
	}
	assert.Regexp(t, "^.*cell 5 is left out.*\n.*cell 8 is left out.*\n.*the checks hold the answers$", c.export(dir, false))
	assert.Empty(t, holding(t, dir, "SECRET"))
	assert.NotEmpty(t, holding(t, dir, "BLANK"))
}

func TestABadLessonIsNamed(t *testing.T) {
	c := course{t, t.TempDir()}
	_, err := c.build(true)
	require.ErrorContains(t, err, "has no lesson")
	c.lesson("01-a.ipynb", notebook.Markdown("# A"))
	write(t, `{"cells": [`, c.root, "notebooks", "02-b.ipynb")
	_, err = c.build(true)
	require.ErrorContains(t, err, "02-b.ipynb: not a Jupyter notebook")
	c.lesson("02-b.ipynb", notebook.Markdown("![a](attachment:lost.png)"))
	_, err = c.build(true)
	require.Error(t, err)
	assert.Regexp(t, `^cannot convert notebooks/02-b.ipynb(?s:.*)lost.png$`, err.Error())
}
