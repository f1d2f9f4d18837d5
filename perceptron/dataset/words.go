package dataset

import (
	"fmt"
	"strings"
)

// count writes "1 row" or "4 rows".
func count(n int, noun string) string {
	return fmt.Sprint(n, " ", plural(n, noun))
}

func plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// list joins items with commas, and cuts a long list short.
func list[T any](items []T) string {
	const most = 20
	var words []string
	for _, item := range items[:min(len(items), most)] {
		words = append(words, fmt.Sprint(item))
	}
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(words, ", "), len(items)-most)
	}
	return strings.Join(words, ", ")
}
