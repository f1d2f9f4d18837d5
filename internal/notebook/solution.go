package notebook

import "regexp"

var (
	goBlock        = regexp.MustCompile("(?ms)^[ \t]*```go[ \t]*\n(.*?)^[ \t]*```")
	foldedSolution = regexp.MustCompile(`(?i)<summary>(\s|<[^>]*>)*((show|the|a|one|model)\s+)*solution`)
)

// IsSolution reports whether the cell is tagged as a solution, or has one folded
// away and lacks only the tag.
func (c Cell) IsSolution() bool {
	return c.HasTag("solution") || c.Type() == "markdown" && foldedSolution.MatchString(c.Source())
}

// Code returns the source of a code cell, or else the cell's first go block, if any.
func (c Cell) Code() string {
	if c.Type() == "code" {
		return c.Source()
	}
	if block := goBlock.FindStringSubmatch(c.Source()); block != nil {
		return block[1]
	}
	return ""
}
