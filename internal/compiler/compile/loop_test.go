package compile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parand-go/parand/internal/backend/nvrtc"
	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
)

func TestFixCallsPmath(t *testing.T) {
	t.Parallel()
	const library = `"github.com/parand-go/parand/`
	files := map[string][2]string{
		"kernels.go": {
			"package main\n\nimport (\n\t\"math\"\n\n\t" + library + "kernel\"\n)\n\n//parand:kernel\nfunc k(t *kernel.Thread, x *float64) { *x = math.Log1p(math.Exp(*x) * a(b(c(*x)))) }\n",
			"package main\n\nimport (\n\t" + library + "kernel\"\n\t" + library + "pmath\"\n)\n\n//parand:kernel\nfunc k(t *kernel.Thread, x *float64) { *x = pmath.Log1p(float64(pmath.Exp(*x) * a(b(c(*x))))) }\n",
		},
		"a_kernel.go": {
			"package main\n\nimport \"math\"\n\nfunc a(x float64) float64 { return math.Sin(x) }\n",
			"package main\n\nimport " + library + "pmath\"\n\nfunc a(x float64) float64 { return pmath.Sin(x) }\n",
		},
		"b_kernel.go": {
			"package main\r\nimport (\r\n\tm \"math\" // kept\r\n)\r\nfunc b(x float64) float64 {return m.Cos(m.Sqrt(x))}\r\n",
			"package main\r\nimport (\r\n\tm \"math\" // kept\r\n\r\n\t" + library + "pmath\"\r\n)\r\nfunc b(x float64) float64 {return pmath.Cos(m.Sqrt(x))}\r\n",
		},
		"c_kernel.go": {
			"package main\nimport (\"math\"; p " + library + "pmath\")\nfunc c(x float64) float64 {return math.Tan(p.Log(x))}\n",
			"package main\nimport ( p " + library + "pmath\")\nfunc c(x float64) float64 {return p.Tan(p.Log(x))}\n",
		},
	}
	m := newModule(t)
	for name, texts := range files {
		m.write(name, texts[0])
	}
	if err := m.job(".").Run(); strings.Count(fmt.Sprint(err), "use pmath.") != 5 || strings.Count(fmt.Sprint(err), "may fuse") != 1 {
		t.Errorf("without Fix: %v", err)
	}
	m.fix(".")
	for name, texts := range files {
		if got := m.read(name); got != texts[1] {
			t.Errorf("%s is\n%q\nwant\n%q", name, got, texts[1])
		}
	}
}

func TestOneRunReportsRefusalsOfEveryKind(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	m.write("main.go", `package main
import ("math"; "github.com/parand-go/parand/kernel")
//parand:kernel
func k(t *kernel.Thread, sum *kernel.Sum, name string) {
	x := math.Exp(t.Rand.Float64())
	sum.Add(x*x + sum.Value())
	defer println()
}
func main() { _ = queueK }
`)
	var got []string
	for line := range strings.Lines(fmt.Sprint(m.job(".").Run())) {
		got = append(got, strings.TrimPrefix(line, filepath.Join(m.dir, "main.go:")))
	}
	want := []string{"4:6: kernels use k", "4:43: type string", "5:15: math.Exp", "6:10: some processors", "6:25: (*kernel.Sum).Value", "7:2: defer", "9:19: kernel k cannot be queued, since parameter sum"}
	for i := range max(len(got), len(want)) {
		if len(got) != len(want) || !strings.HasPrefix(got[i], want[i]) {
			t.Fatalf("got\n%s\nwant %q", strings.Join(got, ""), want)
		}
	}
}

func (m *module) check() error {
	job := m.job("./...")
	job.Check, job.PTX = true, nil
	return job.Run()
}

func TestCheck(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	m := newUser(t)
	m.rewriteBundle(func(b *usercode.Bundle) { b.Kernels[0].C += "/* as another version writes it */" })
	m.edit("kernels.go", "const offset", "// A comment.\nconst offset")
	check(t, m.check())
	before := m.read(usercode.GoFile) + m.read(usercode.CodeFile)
	for _, change := range [][4]string{
		{"kernels.go", "scale = 2", "scale = 3", "kernel other is out of date"},
		{"shape/shape_kernel.go", "{5, 7}", "{5, 8}", "kernel pick is out of date"},
		{"kernels.go", "//parand:kernel\nfunc other", "//parand:kernel\nfunc third(*k.Thread) {}\n//parand:kernel\nfunc other", "kernel third"},
		{"kernels.go", "2.0, scale)", "2.0, scale) + *x**x", "may fuse"},
		{usercode.GoFile, `NewProgram("`, `NewProgram("0`, "parand_gen.go: the file is out of date"},
	} {
		if got := m.with(change[0], change[1], change[2], func() string { return fmt.Sprint(m.check()) }); !strings.Contains(got, change[3]) || strings.Contains(got, "\n") {
			t.Errorf("after the change %q: %s", change, got)
		}
	}
	if m.read(usercode.GoFile)+m.read(usercode.CodeFile) != before {
		t.Error("the check changed a file")
	}
	for _, name := range []string{usercode.GoFile, usercode.CodeFile, "shape/" + usercode.GoFile} {
		check(t, os.Remove(filepath.Join(m.dir, name)))
	}
	if err := m.check(); !strings.Contains(fmt.Sprint(err), "the file is missing") {
		t.Errorf("with launchers called and none generated: %v", err)
	}
	m.write("main.go", "package main\nfunc main() {}\n")
	check(t, os.Rename(filepath.Join(m.dir, "kernels.go"), filepath.Join(m.dir, "anywhere.go")))
	check(t, m.check())
}

// Only a run that translates leaves a new receipt in the cache.
func TestUnchangedSourceIsNotTranslated(t *testing.T) {
	extent.OnlyFull(t)
	cache := t.TempDir()
	t.Setenv("PARAND_CACHE", cache)
	m := newUser(t)
	translates := func() bool {
		receipts := filepath.Join(cache, "compile")
		check(t, os.Chtimes(receipts, time.Time{}, time.Unix(1, 0)))
		job := m.job(".")
		job.PTX = nil // unchanged C keeps its PTX
		check(t, job.Run())
		info, err := os.Stat(receipts)
		check(t, err)
		return info.ModTime().Unix() != 1
	}
	if translates() {
		t.Error("a second run translates")
	}
	for _, name := range []string{"main.go", "shape/host.go", "shape/" + usercode.GoFile, usercode.GoFile} {
		if m.write(name, m.read(name)+"\n// More.\n"); !translates() || translates() {
			t.Errorf("after an edit of %s, want one run that translates", name)
		}
	}
}

func TestWithoutNVRTC(t *testing.T) {
	extent.OnlyFull(t)
	t.Setenv("PARAND_CACHE", t.TempDir())
	m := newUser(t)
	m.edit("kernels.go", "offset = 10", "offset = 20")
	job, told := m.job("."), ""
	job.PTX, job.Tell = func(_, _ string) (string, error) { return "", nvrtc.ErrNotInstalled }, func(message string) { told += message }
	check(t, job.Run())
	m.installDriver()
	got := m.run()
	if !strings.Contains(told, "not yet on CUDA") || strings.Count(got, "cuda-nvrtc=12.9") != 2 || !strings.HasSuffix(got, "\n<nil>\n") {
		t.Errorf("it told %q; one kernel should lack code, and the other keep its own:\n%s", told, got)
	}
	gputest.OpenCL(t)
	for _, name := range []string{"cpu", "opencl"} {
		if got, want := m.with("main.go", `"cuda"`, `"`+name+`"`, m.run), "[41] false <nil>\nkernel pick: thread 0: kernels.go:33: runtime error: integer divide by zero\n<nil>\n"; got != want {
			t.Errorf("on %s: got %q, want %q", name, got, want)
		}
	}
	if check(t, m.job(".").Run()); !strings.HasPrefix(m.run(), "[41] false <nil>") {
		t.Errorf("once NVRTC is there: %s", m.run())
	}
}

func TestTheToolNeedsFewModules(t *testing.T) {
	t.Parallel()
	modules := strings.Fields(newModule(t).goCommand("list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "github.com/parand-go/parand/cmd/parand-compile"))
	if modules = slices.Compact(slices.Sorted(slices.Values(modules))); len(modules) > 7 {
		t.Errorf("it needs %q", modules)
	}
}

// The tutorial's commands run as they stand, but for the one that downloads.
func TestTheTutorial(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	tutorial, _, _ := strings.Cut(readFile(t, "../../../docs/kernels.md"), "\n## Reference")
	m, files, printed, shown := newModule(t), []string{"kernels.go", "main.go"}, "", 0
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(tutorial, -1) {
		switch language, text := block[1], block[2]; language {
		case "go":
			m.write(files[0], text)
			files = files[1:]
		case "sh":
			lines := slices.Collect(strings.Lines(text))
			printed, _ = m.tryGo(strings.Fields(lines[len(lines)-1])[1:]...)
		case "text":
			if shown++; printed != text {
				t.Errorf("the command printed\n%sbut the page shows\n%s", printed, text)
			}
		}
	}
	if check(t, m.check()); shown != 2 {
		t.Errorf("the page shows %d outputs", shown)
	}
}
