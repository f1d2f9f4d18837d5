package plotting

import (
	"errors"
	"fmt"
	"os"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// Showable is a [Figure], a [Table] or the [Frames] of a slider.
type Showable interface {
	output() (output, error)
}

// output is what a notebook receives: plain text, and a picture or HTML.
type output struct {
	text, html    string
	png           []byte
	width, height int // of the picture, in CSS pixels
}

var errNothing = errors.New("plotting: there is nothing to show; pass what a function such as Boundary returns")

// Show displays each item under the notebook's cell. For one built from bad
// input it prints a line on standard error instead. Outside a notebook it
// prints each item's text form.
func Show(items ...Showable) {
	for _, item := range items {
		out, err := output{}, errNothing
		if item != nil {
			out, err = item.output()
		}
		switch {
		case err != nil:
			fmt.Fprintln(os.Stderr, err)
		case gonbui.IsNotebook:
			send(out)
		default:
			fmt.Println(out.text)
		}
	}
}

func send(out output) {
	data := protocol.DisplayData{Data: map[protocol.MIMEType]any{protocol.MIMETextPlain: out.text}}
	if out.html != "" {
		data.Data[protocol.MIMETextHTML] = out.html
	} else {
		data.Data[protocol.MIMEImagePNG] = out.png
		data.Metadata = map[string]any{"alt": out.text, "image/png": map[string]int{"width": out.width, "height": out.height}}
	}
	gonbui.SendData(&data)
	gonbui.Sync() // or the cell's program could end before the kernel has read it
}
