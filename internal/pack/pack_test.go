package pack_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/perceptron-lab/perceptronlab/internal/pack"
)

// release returns a pack's files, in which each of the named ones holds text.
func release(text string, names ...string) fstest.MapFS {
	files := fstest.MapFS{"go.mod": {Data: []byte("module " + pack.Module)}}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func startInEmptyFolder(t *testing.T) {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Chdir(t.TempDir())
}

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

func TestANewerCommandUpdatesOnlyWhatTheLearnerLeftAlone(t *testing.T) {
	startInEmptyFolder(t)
	p, err := pack.Workspace(t.Context(), release("old", "n/untouched", "n/edited", "n/deleted", "n/dropped", "n/edited and dropped"))
	require.NoError(t, err)
	t.Chdir(filepath.Join(p.Root, "n"))
	for _, name := range []string{"edited", "edited and dropped", "own"} {
		write(t, name, "mine")
	}
	require.NoError(t, os.Remove("deleted"))

	for range 2 {
		again, err := pack.Workspace(t.Context(), release("new", "n/untouched", "n/edited", "n/deleted", "n/own"))
		require.NoError(t, err)
		assert.Equal(t, p.Root, again.Root)
		for name, want := range map[string]string{"untouched": "new", "deleted": "new", "edited": "mine", "edited and dropped": "mine", "own": "mine"} {
			got, err := os.ReadFile(name)
			require.NoError(t, err)
			assert.Equal(t, want, string(got), name)
		}
		assert.NoFileExists(t, "dropped")
	}
}

func TestACheckoutIsUsedAsItIs(t *testing.T) {
	startInEmptyFolder(t)
	write(t, "go.mod", "module "+pack.Module)
	_, err := pack.Workspace(t.Context(), release("new", "lesson"))
	require.NoError(t, err)
	assert.NoFileExists(t, "lesson")
	assert.NoDirExists(t, pack.Folder)
}

func TestAFolderOfOtherFilesIsNotUnpackedInto(t *testing.T) {
	startInEmptyFolder(t)
	write(t, filepath.Join(pack.Folder, "thesis.txt"), "mine")
	_, err := pack.Workspace(t.Context(), release("new", "lesson"))
	assert.ErrorContains(t, err, "it holds other files")
}

func TestShippedLessonsAreThoseListedAndUnchanged(t *testing.T) {
	startInEmptyFolder(t)
	write(t, "go.mod", "module "+pack.Module)
	p, err := pack.Find(t.Context(), os.DirFS("."))
	require.NoError(t, err)
	for name, listed := range map[string]bool{"notebooks/a.ipynb": true, "notebooks/b.ipynb": true, "elsewhere/c.ipynb": false} {
		write(t, name, name)
		changed, err := p.Ship(t.Context(), name, []byte(name))
		require.NoError(t, err)
		assert.Equal(t, listed, changed, name)
	}
	write(t, "notebooks/b.ipynb", "a stranger's")
	write(t, "notebooks/d.ipynb", "a stranger's")

	shipped, err := p.Shipped()
	require.NoError(t, err)
	assert.Equal(t, [][]byte{[]byte("notebooks/a.ipynb")}, shipped)
}
