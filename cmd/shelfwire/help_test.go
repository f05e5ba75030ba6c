package main

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var (
	// shellWord has a word's quoted text or its plain text.
	shellWord = regexp.MustCompile(`"([^"]*)"|'([^']*)'|((?:\$\([^)]*\)|\S)+)`)
	// commandLine finds the arguments of shelfwire, up to a pipe, a redirection or a comment.
	commandLine = regexp.MustCompile(`(?m)(?:^\s*|\| |\$\()shelfwire ((?:"[^"]*"|'[^']*'|\$\([^)]*\)|[^|<>#)\n])*)`)
)

func TestEveryCommandHasAnExampleThatItAccepts(t *testing.T) {
	var check func(cmd *cobra.Command)
	check = func(cmd *cobra.Command) {
		for _, sub := range cmd.Commands() {
			check(sub)
		}
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for _, line := range commandLine.FindAllStringSubmatch(cmd.Example, -1) {
			if err := accept(line[1]); err != nil {
				t.Errorf("shelfwire %s: %v", line[1], err)
			}
		}
	}
	root, _ := newRootCommand()
	check(root)
}

// accept checks a command line without running it.
func accept(line string) error {
	var args []string
	for _, word := range shellWord.FindAllStringSubmatch(line, -1) {
		args = append(args, word[1]+word[2]+word[3])
	}
	root, _ := newRootCommand()
	root.InitDefaultCompletionCmd()
	cmd, rest, err := root.Find(args)
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	return errors.Join(cmd.ValidateArgs(cmd.Flags().Args()), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
}
