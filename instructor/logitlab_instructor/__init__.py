"""The instructor's side of logitlab: everything behind the `logitlab` command."""
