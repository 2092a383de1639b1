package cli

type apiCommand struct{}
