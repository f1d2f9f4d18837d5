package site

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html"

	"github.com/perceptron-lab/perceptronlab/internal/notebook"
)

//go:embed page.html assets
var embedded embed.FS

// A page is a lesson, a file that one links to, or the index. What is exported
// is for page.html.
type page struct {
	Name           string  // in the site
	Previous, Next *page   // of a lesson
	Contents       []*page // of the index

	source   string // its name in the pack
	notebook *notebook.Notebook
	body     *html.Node
	links    []link
}

// frame writes the pages, the index and the files that they all use.
func (b *builder) frame() error {
	layout, err := template.ParseFS(embedded, "page.html")
	if err != nil {
		return err
	}
	lessons := b.pages[:b.Lessons]
	for i, p := range lessons[1:] {
		p.Previous, lessons[i].Next = lessons[i], p
	}
	for _, p := range append(b.pages, &page{Name: Index, Contents: lessons}) {
		var text bytes.Buffer
		if err := layout.Execute(&text, p); err != nil {
			return err
		}
		b.Files[p.Name] = text.Bytes()
	}
	for _, name := range []string{"assets/site.css", "assets/math.js"} {
		if b.Files[name], err = embedded.ReadFile(name); err != nil {
			return err
		}
	}
	return nil
}

// To returns the address, from this page, of a file in the site.
func (p *page) To(name string) string {
	return (&url.URL{Path: strings.Repeat("../", strings.Count(p.Name, "/")) + name}).String()
}

// Body returns what nbconvert made of the page.
func (p *page) Body() (template.HTML, error) {
	var text strings.Builder
	err := html.Render(&text, p.body)
	return template.HTML(text.String()), err
}

// Title returns the page's first heading.
func (p *page) Title() string { return cmp.Or(p.first("h1"), path.Base(p.source)) }

// Opening returns the page's first paragraph.
func (p *page) Opening() string { return p.first("p") }

// first returns the text of the first element of a kind.
func (p *page) first(tag string) string {
	for element := range p.body.Descendants() {
		if element.Type != html.ElementNode || element.Data != tag {
			continue
		}
		var text strings.Builder
		for n := range element.Descendants() {
			if n.Type == html.TextNode && attribute(n.Parent, "class") != "anchor-link" {
				text.WriteString(n.Data)
			}
		}
		return text.String()
	}
	return ""
}
