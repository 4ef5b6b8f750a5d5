package main

import (
	"flag"
	"fmt"
	"strings"
)

// parseFlags is flags.Parse with flags allowed anywhere before a "--". It returns
// the other arguments.
func parseFlags(flags *flag.FlagSet, args []string) (arguments []string, err error) {
	var flagArgs []string
	given := map[string]bool{}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			arguments = append(arguments, args[i+1:]...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			arguments = append(arguments, arg)
			continue
		}
		flagArgs = append(flagArgs, arg)
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		f := flags.Lookup(name)
		if f == nil || isSwitch(f) {
			continue
		}
		// Only flag.Func, which has no Get, keeps more than the last value.
		if _, keepsOne := f.Value.(flag.Getter); keepsOne && given[name] {
			return nil, fmt.Errorf("-%s can be given only once", name)
		}
		given[name] = true
		if !hasValue && i+1 < len(args) {
			i++
			flagArgs = append(flagArgs, args[i])
		}
	}
	return arguments, flags.Parse(flagArgs)
}

func isSwitch(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}
