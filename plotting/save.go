package plotting

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Save writes the figure to a file whose name ends in .png, .svg or .pdf.
// If the figure cannot be drawn, it leaves any file of that name as it was.
func (f *Figure) Save(path string) error {
	return save(path, f.Encode)
}

// Encode writes the figure to w in the format "png", "svg" or "pdf".
func (f *Figure) Encode(w io.Writer, format string) error {
	if err := f.Err(); err != nil {
		return err
	}
	var page vg.CanvasWriterTo
	var canvas vg.Canvas
	width, height := f.size()
	switch format {
	case "png":
		picture, err := f.raster()
		if err != nil {
			return err
		}
		return png.Encode(w, picture)
	case "svg":
		page = vgsvg.New(width, height)
		canvas = page
	case "pdf":
		page = vgpdf.New(width, height)
		canvas = newOutlined(page)
	default:
		return fmt.Errorf("plotting: cannot write a figure as %q; use png, svg or pdf", format)
	}
	sheet := draw.NewCanvas(canvas, width, height)
	sheet.SetColor(white)
	sheet.Fill(sheet.Path())
	if err := f.draw(sheet); err != nil {
		return err
	}
	_, err := page.WriteTo(w)
	return err
}

// save writes a file, in the format that its name gives, once all of it is encoded.
func save(path string, encode func(w io.Writer, format string) error) error {
	var encoded bytes.Buffer
	if err := encode(&encoded, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o666)
}
