package kernel

import (
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

//go:embed start.sh
var startScript string

func (k *Kernel) specDir() string { return filepath.Join(k.DataDir, "kernels", Name) }

// writeSpec writes the files that tell Jupyter how to start the kernel.
func (k *Kernel) writeSpec() error {
	// Jupyter expands $NAME in these values.
	literal := strings.NewReplacer("$", "$$").Replace
	path := []string{k.Tools, filepath.Join(k.Tools, "quickgo"), filepath.Join(k.goRoot, "bin")}
	env := map[string]string{"PATH": literal(strings.Join(path, ":")) + ":${PATH}"}
	for _, setting := range k.env {
		name, value, _ := strings.Cut(setting, "=")
		env[name] = literal(value)
	}
	script := filepath.Join(k.specDir(), "start.sh")
	spec, err := json.MarshalIndent(map[string]any{
		"argv":         []string{"/bin/sh", script, k.module, "{connection_file}"},
		"display_name": DisplayName,
		"language":     "go",
		"env":          env,
	}, "", " ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(k.specDir(), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(script, []byte(startScript), 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(k.specDir(), "kernel.json"), spec, 0o644)
}
