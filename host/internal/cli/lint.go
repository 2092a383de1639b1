package cli

type sourceCommands struct{}
