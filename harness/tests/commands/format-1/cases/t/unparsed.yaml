title: Code that is meant not to parse
syntax-error: true
code: let = = 1
