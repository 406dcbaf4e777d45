package cli

import "github.com/spf13/cobra"

// Commands is the whole command tree, from which the manual is written and against which it is checked.
func Commands() *cobra.Command {
	root := new(app).rootCommand()
	root.InitDefaultCompletionCmd()
	return root
}
