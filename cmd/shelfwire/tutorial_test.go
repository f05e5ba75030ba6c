package main

import (
	"bufio"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var takePictures = flag.Bool("pictures", false, "write the tutorial's pictures into docs/images")

const tutorialPage = repository + "/docs/tutorial.md"

// The ports that the tutorial names. The test uses free ones in their place.
const hubPort, sitePort, sourcePort = "8080", "8081", "8000"

func TestTheTutorialCanBeFollowed(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	hub, site := n.address(hubPort), n.address(sitePort)
	n.nextCommand("go install") // TestMain has done that

	n.setUp(n.start("--data hub", `http://\S+/setup/\w+`))
	n.picture("hub")
	n.setUp(n.start("--data site", `http://\S+/setup/\w+`))
	n.run("shelfwire pair")

	n.Open(hub)
	n.openInBar("Content")
	n.press("New content")
	n.Follow("main a[href$=NodeArticle]")
	n.Fill("#title", "Summer reads")
	n.Fill("[name=teaser-text]", "Three books for the beach, and one for a rainy day.")
	n.Fill("#new-tags", "Reading tips")
	n.picture("article")
	n.press("Publish")

	n.Open(site)
	n.openInBar("Hub")
	n.press("Subscriptions")
	n.press("New subscription")
	n.press("Subscribe")
	n.Click("[value=everything]")
	n.press("Subscribe")
	n.await(site, "Summer reads")
	n.picture("site")

	n.Open(hub)
	n.openInBar("Upload")
	books := filepath.Join(n.dir, "examples/tutorial/classics.bib")
	browsertest.Run(n.Browser, "choose the file", chromedp.SetUploadFiles("#upfile", []string{books}))
	n.Fill("#collection", "Classics")
	n.Click("#public")
	n.press("Import the records")
	n.WantText(".heading", "Undo")
	n.picture("upload")
	if found := n.run("shelfwire search"); !strings.Contains(found, "Pride and Prejudice") {
		t.Errorf("the search finds %s", found)
	}

	n.start("http.server", "Serving")
	n.openInBar("Importers")
	n.press("Add a source")
	n.Fill("#address", n.address(sourcePort)+"/events.ics")
	n.press("See what is there")
	n.WantText("#preview", "Repair café")
	n.picture("source")
	n.press("Save")
	n.await(hub+"/tags/town-events", "Repair café")

	if len(n.commands) > 0 {
		t.Errorf("these commands were not run: %q", n.commands)
	}
}

// A newcomer follows the tutorial, with a shell and a browser.
type newcomer struct {
	*browsertest.Browser
	t         *testing.T
	dir, text string
	// commands are the blocks that are still to run.
	commands []string
	// ports has the free port that stands for each of the tutorial's.
	ports map[string]string
}

func newNewcomer(t *testing.T) *newcomer {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("the tutorial needs python3")
	}
	n := &newcomer{Browser: browsertest.New(t), t: t, dir: t.TempDir(), text: readText(t, tutorialPage), ports: map[string]string{}}
	var replacements []string
	for _, port := range []string{hubPort, sitePort, sourcePort} {
		_, n.ports[port], _ = strings.Cut(freeAddress(t), ":")
		replacements = append(replacements, port, n.ports[port])
	}
	withFreePorts := strings.NewReplacer(replacements...).Replace
	for _, block := range example.FindAllStringSubmatch(n.text, -1) {
		n.commands = append(n.commands, withFreePorts(block[2]))
	}
	hubtest.Must(t, os.CopyFS(filepath.Join(n.dir, "examples"), os.DirFS(repository+"/examples")))
	settings := filepath.Join(n.dir, "examples/tutorial/hub.yaml")
	hubtest.Must(t, os.WriteFile(settings, []byte(withFreePorts(readText(t, settings))), 0o600))
	return n
}

func (n *newcomer) address(port string) string { return "http://127.0.0.1:" + n.ports[port] }

// nextCommand gives the tutorial's next block, which must mention a text.
func (n *newcomer) nextCommand(mention string) string {
	n.t.Helper()
	if len(n.commands) == 0 || !strings.Contains(n.commands[0], mention) {
		n.t.Fatalf("%q does not come next in %q", mention, n.commands)
	}
	script := n.commands[0]
	n.commands = n.commands[1:]
	return script
}

func (n *newcomer) shell(script string) *exec.Cmd {
	cmd := exec.CommandContext(n.t.Context(), "bash", "-euc", script)
	cmd.Dir = n.dir
	cmd.Env = append(os.Environ(), "SHELFWIRE_LISTEN=127.0.0.1:"+n.ports[hubPort], "PYTHONUNBUFFERED=1")
	return cmd
}

// run runs the next block to its end, and gives what it printed.
func (n *newcomer) run(mention string) string {
	n.t.Helper()
	out, err := n.shell(n.nextCommand(mention)).CombinedOutput()
	if err != nil {
		n.t.Fatalf("%s: %v\n%s", mention, err, out)
	}
	return string(out)
}

// start leaves the next block running, and gives the first text in its output that matches a pattern.
func (n *newcomer) start(mention, pattern string) string {
	n.t.Helper()
	cmd := n.shell("exec " + n.nextCommand(mention))
	out, err := cmd.StdoutPipe()
	hubtest.Must(n.t, err)
	hubtest.Must(n.t, cmd.Start())
	n.t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	wanted := regexp.MustCompile(pattern)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if found := wanted.FindString(lines.Text()); found != "" {
			return found
		}
	}
	n.t.Fatalf("%s ended without printing %s", cmd, pattern)
	return ""
}

func (n *newcomer) setUp(link string) {
	n.t.Helper()
	n.Open(link)
	n.Fill("#name", "admin")
	n.Fill("#password", "seven shelves by the sea")
	n.press("Create and sign in")
}

func (n *newcomer) wantInTutorial(label string) {
	n.t.Helper()
	if !strings.Contains(n.text, "**"+label+"**") {
		n.t.Errorf("the tutorial does not name %q", label)
	}
}

func (n *newcomer) press(label string) {
	n.t.Helper()
	n.wantInTutorial(label)
	n.Press(label)
}

func (n *newcomer) openInBar(label string) {
	n.t.Helper()
	n.wantInTutorial(label)
	n.Open(browsertest.Eval[string](n.Browser, fmt.Sprintf(`[...document.querySelectorAll(".admin-bar a")].find(a => a.innerText === %q).href`, label)))
}

// await reloads a page until it shows a text.
func (n *newcomer) await(address, text string) {
	n.t.Helper()
	hubtest.Eventually(n.t, address+" shows "+text, func() bool {
		n.Open(address)
		return strings.Contains(n.Text("main"), text)
	})
}

// picture writes the top of the page, with the tutorial's ports in place of the free ones.
func (n *newcomer) picture(name string) {
	n.t.Helper()
	if !*takePictures {
		return
	}
	const swap = `for (const e of document.querySelectorAll("main *")) {
		for (const text of e.childNodes) if (text.data) text.data = text.data.replaceAll(%[1]q, %[2]q)
		if (e.matches("input, textarea") && e.value.includes(%[1]q)) e.value = e.value.replaceAll(%[1]q, %[2]q)
	}`
	swapPorts := func(from, to string) {
		browsertest.Eval[chromedp.Void](n.Browser, fmt.Sprintf(swap, ":"+from, ":"+to))
	}
	for named, free := range n.ports {
		swapPorts(free, named)
		defer swapPorts(named, free)
	}
	browsertest.Run(n.Browser, "resize", chromedp.EmulateViewport(1100, 720))
	browsertest.Eval[chromedp.Void](n.Browser, "scrollTo(0, 0)")
	image := browsertest.Run(n.Browser, "take a picture", chromedp.CaptureScreenshot())
	hubtest.Must(n.t, os.WriteFile(repository+"/docs/images/tutorial-"+name+".png", image, 0o600))
}
