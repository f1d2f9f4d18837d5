package course

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strings"
)

// GoNB reads these lines itself, with or without the comment in front.
var (
	mainLine    = regexp.MustCompile(`(?m)^(//gonb:)?(%%|%main|%exec)([ \t\r].*)?$`)
	cellCommand = regexp.MustCompile(`^\s*(//gonb:)?%%\w`)
	lineCommand = regexp.MustCompile(`(?m)^(//gonb:)?[%!].*$`)
)

// beforeMain returns the part of a cell that later cells can depend on.
func beforeMain(source string) string {
	if at := mainLine.FindStringIndex(source); at != nil {
		source = source[:at[0]]
	}
	if strings.TrimSpace(source) == "" {
		return ""
	}
	return source
}

// declarations returns a cell's Go declarations, without its commands to the
// kernel or the shell.
func declarations(source string) string {
	if cellCommand.MatchString(source) {
		return ""
	}
	return beforeMain(lineCommand.ReplaceAllString(beforeMain(source), ""))
}

// A function is one that an exercise cell declares.
type function struct {
	name string
	todo bool // it has panic("TODO")
}

// functions returns those of a cell, as far as it parses.
func functions(source string) []function {
	file, _ := parser.ParseFile(token.NewFileSet(), "", "package main\n"+declarations(source), 0) // the compiler reports errors
	var found []function
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			f := function{name: decl.Name.Name}
			for node := range ast.Preorder(decl) {
				if literal, ok := node.(*ast.BasicLit); ok && literal.Value == `"TODO"` {
					f.todo = true
				}
			}
			found = append(found, f)
		}
	}
	return found
}
