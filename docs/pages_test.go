package docs

import (
	"encoding/json"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A block is a fenced Go program or shell script.
type block struct {
	section, language, code string
	output                  string // of the text block that follows it, if any
}

var headingOrFence = regexp.MustCompile("(?m)^#+ (.*)$|^```(\\w+)\n((?s:.*?))^```$")

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func readBlocks(t *testing.T, pages ...string) []block {
	var blocks []block
	for _, page := range pages {
		text, section := strings.ReplaceAll(string(must(os.ReadFile(page))(t)), "\r\n", "\n"), ""
		for _, match := range headingOrFence.FindAllStringSubmatch(text, -1) {
			switch heading, language, code := match[1], match[2], match[3]; language {
			case "":
				section = heading
			case "text":
				blocks[len(blocks)-1].output = code
			default:
				blocks = append(blocks, block{section: section, language: language, code: code})
			}
		}
	}
	return blocks
}

func write(t *testing.T, path string, content []byte) {
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

// build returns a folder with the commands parand and listings. "listings N" runs the program
// in block N. One binary holds all the programs, because linking takes most of the time.
func build(t *testing.T, blocks []block) string {
	bin, overlay := t.TempDir(), map[string]string{}
	add := func(path, code string) {
		file := filepath.Join(bin, fmt.Sprint(len(overlay), ".go"))
		write(t, file, []byte(code))
		overlay[must(filepath.Abs(path))(t)] = file
	}
	var imports, cases string
	for i, b := range blocks {
		if b.language != "go" {
			continue
		}
		if string(must(format.Source([]byte(b.code)))(t)) != b.code {
			t.Errorf("%s: the program is not formatted by gofmt", b.section)
		}
		name := fmt.Sprint("block", i)
		add("listings/"+name+"/main.go", strings.Replace(b.code, "package main", "package "+name, 1)+"\nfunc Main() { main() }\n")
		imports += fmt.Sprintf("import %q\n", "github.com/parand-go/parand/docs/listings/"+name)
		cases += fmt.Sprintf("case \"%d\": %s.Main()\n", i, name)
	}
	add("listings/main.go", "package main\nimport \"os\"\n"+imports+"func main() { switch os.Args[1] {\n"+cases+"} }\n")
	overlayPath := filepath.Join(bin, "overlay.json")
	write(t, overlayPath, must(json.Marshal(map[string]map[string]string{"Replace": overlay}))(t))
	run(t, exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlayPath, "-o", bin, "./listings", "../cmd/parand"))
	return bin
}

func run(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, &stderr)
	}
	return string(out)
}

// runSection runs a section's blocks in dir, holds each to the output that the page shows, and
// returns all that they printed.
func runSection(t *testing.T, blocks []block, section, bin, dir string) string {
	var printed string
	for i, b := range blocks {
		if b.section != section {
			continue
		}
		command := exec.Command(filepath.Join(bin, "listings"), fmt.Sprint(i))
		if b.language != "go" {
			// build has done this step, without writing to the user's GOBIN.
			command = exec.Command("sh", "-ec", strings.TrimPrefix(b.code, "go install ./cmd/parand\n"))
		}
		command.Dir = dir
		command.Env = append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		out := run(t, command)
		if out != b.output {
			t.Errorf("the %s block printed\n%sbut the page shows\n%s", b.language, out, b.output)
		}
		printed += out
	}
	return printed
}

func TestPages(t *testing.T) {
	for _, tool := range []string{"go", "sh", "paste"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	blocks := readBlocks(t, "../README.md", "tutorial.md", "recipes.md")
	for _, b := range blocks {
		if checks[b.section] == nil {
			t.Errorf("section %q has code, but no entry in checks", b.section)
		}
	}
	bin := build(t, blocks)
	for section, check := range checks {
		t.Run(section, func(t *testing.T) {
			dir := t.TempDir()
			check(t, numbersIn(t, runSection(t, blocks, section, bin, dir)), dir)
		})
	}
}
