package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/railcheck/railcheck/internal/message"
)

// command starts a command. The first line of help is its summary; each example is a command line.
func (a *app) command(use string, help message.Text, examples ...string) *cobra.Command {
	long := strings.TrimSpace(a.say(help))
	short, _, _ := strings.Cut(long, "\n")
	return &cobra.Command{Use: use, Short: short, Long: long, Example: "  " + strings.Join(examples, "\n  ")}
}

// group is a command that only holds others.
func (a *app) group(use string, help message.Text, examples []string, members ...*cobra.Command) *cobra.Command {
	cmd := a.command(use, help, examples...)
	for _, member := range members {
		expandWildcards(member)
		cmd.AddCommand(member)
	}
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		var names []string
		for _, member := range members {
			names = append(names, member.Name())
		}
		return message.Error("cli.unknown-command", "name", args[0], "command", cmd.CommandPath(), "known", names)
	}
	return cmd
}

// argCount accepts from least to most arguments. A negative most is no limit.
func argCount(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || (most >= 0 && len(args) > most) {
			return usageError(cmd)
		}
		return nil
	}
}

func usageError(cmd *cobra.Command) error {
	return message.Error("cli.usage", "usage", cmd.UseLine(), "command", cmd.CommandPath())
}

// oneOf checks a flag that takes one of a few words.
func oneOf(flag, value string, choices ...string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return message.Error("cli.bad-choice", "flag", flag, "value", value, "choices", strings.Join(choices, ", "))
}

// translateUsage puts cobra's own headings, flags and errors in the user's language.
func (a *app) translateUsage(root *cobra.Command) {
	root.PersistentFlags().BoolP("help", "h", false, a.say(message.New("cli.flag-help")))
	root.Flags().Bool("version", false, a.say(message.New("cli.flag-version")))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return message.Error("cli.bad-flag", "cause", err, "command", cmd.CommandPath())
	})
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Short, cmd.Example = a.say(message.New("cli.help")), "  railcheck help verify"
		case "completion":
			cmd.Short, cmd.Example = a.say(message.New("cli.completion")), "  source <(railcheck completion bash)"
			for _, shell := range cmd.Commands() {
				shell.Example = "  railcheck completion " + shell.Name() + " > railcheck." + shell.Name()
			}
		}
	}
	root.SetUsageFunc(a.printUsage)
}

// accessGroup marks the flags for reaching devices. They are many, so the help lists them apart from a command's own.
const accessGroup = "access"

func (a *app) printUsage(cmd *cobra.Command) error {
	use := cmd.UseLine()
	if cmd.HasAvailableSubCommands() {
		use = cmd.CommandPath() + " COMMAND"
	}
	var commands []string
	for _, member := range cmd.Commands() {
		if member.IsAvailableCommand() {
			commands = append(commands, fmt.Sprintf("  %-*s %s", member.NamePadding(), member.Name(), member.Short))
		}
	}
	var own, access pflag.FlagSet
	own.SortFlags, access.SortFlags = true, true
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if _, ok := flag.Annotations[accessGroup]; ok {
			access.AddFlag(flag)
		} else {
			own.AddFlag(flag)
		}
	})
	var sections []string
	add := func(heading message.Text, body string) {
		if body != "" {
			sections = append(sections, a.say(heading)+"\n"+strings.TrimRight(body, "\n")+"\n")
		}
	}
	add(message.New("cli.heading-usage"), "  "+use)
	add(message.New("cli.heading-examples"), cmd.Example)
	add(message.New("cli.heading-commands"), strings.Join(commands, "\n"))
	add(message.New("cli.heading-flags"), own.FlagUsages())
	add(message.New("cli.heading-access-flags"), access.FlagUsages())
	add(message.New("cli.heading-global-flags"), cmd.InheritedFlags().FlagUsages())
	_, err := fmt.Fprint(cmd.OutOrStderr(), strings.Join(sections, "\n"))
	return err
}
