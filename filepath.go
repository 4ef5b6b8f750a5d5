package weburl

import (
	"cmp"
	"path"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

// A PathStyle is an operating system's way of writing file paths. Every style
// works on every system.
type PathStyle uint8

// The styles of file path.
const (
	NativePath  PathStyle = iota // the running system's style
	POSIXPath                    // /home/a
	WindowsPath                  // C:\a, or \\server\share\a
)

func (style PathStyle) isWindows() bool {
	return style == WindowsPath || (style == NativePath && runtime.GOOS == "windows")
}

// FromFilePath returns the file URL of an absolute path. Names keep all their
// bytes, so [URL.FilePath] gives them back; "." and ".." are resolved as text,
// without following links.
//
// Of Windows paths, it takes drives, UNC paths and their \\?\ forms. It refuses
// devices, the names that FilePath refuses, "." and ".." after \\?\, and a
// server that a file URL would turn into another, such as "localhost" or "1234".
func FromFilePath(name string, style PathStyle) (*URL, error) {
	if len(name) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	if i := strings.IndexByte(name, 0); i >= 0 {
		return nil, fatalAt(ErrFilePathByte, i)
	}
	root := ""
	if style.isWindows() {
		var err error
		if root, name, err = cutWindowsRoot(name); err != nil {
			return nil, err
		}
	} else if !strings.HasPrefix(name, "/") {
		return nil, refuse(ErrFilePathRelative)
	}
	return Parse("file://" + root + percent.Encode(resolveDots(name), ascii.KeptInFilePath))
}

// resolveDots keeps ".." from climbing out of a share, as the parser would let it.
func resolveDots(name string) string {
	if !hasDotSegment(name) {
		return name
	}
	cleaned := path.Clean(name)
	_, last := path.Split(name)
	namesFolder := last == "" || last == "." || last == ".."
	if namesFolder && cleaned != "/" {
		cleaned += "/"
	}
	return cleaned
}

// hasDotSegment reports whether "." or ".." follows a slash as a whole segment.
func hasDotSegment(name string) bool {
	for {
		_, afterDot, found := strings.Cut(name, "/.")
		if !found {
			return false
		}
		afterDots := strings.TrimPrefix(afterDot, ".")
		if afterDots == "" || afterDots[0] == '/' {
			return true
		}
		name = afterDot
	}
}

// cutWindowsRoot returns the drive, or the server and share, as a URL has them
// after "file://". rest is written with slashes.
func cutWindowsRoot(original string) (root, rest string, err error) {
	name := strings.ReplaceAll(original, `\`, "/")
	// After \\?\ Windows reads nothing into a path: "/" and ".." are parts of names.
	if strings.HasPrefix(original, `\\?\`) && (strings.Contains(original, "/") || hasDotSegment(name)) {
		return "", "", refuse(ErrFilePathName)
	}
	if long, isLong := strings.CutPrefix(name, "//?/"); isLong {
		name = long
		const unc = "UNC/"
		if len(long) >= len(unc) && strings.EqualFold(long[:len(unc)], unc) {
			name = "//" + long[len(unc):]
		}
	}
	if ascii.IsAlpha(ascii.At(name, 0)) && strings.HasPrefix(name[1:], ":/") {
		drive, rest := name[:len("C:")], name[len("C:"):]
		return "/" + drive, rest, checkWindowsNames(rest)
	}
	return cutShare(name)
}

// cutShare is cutWindowsRoot for "//server/share/rest".
func cutShare(name string) (root, rest string, err error) {
	afterSlashes, isUNC := strings.CutPrefix(name, "//")
	server, fromShare, _ := strings.Cut(afterSlashes, "/")
	share, _, _ := strings.Cut(fromShare, "/")
	if !isUNC || share == "" || share == "." || share == ".." {
		return "", "", refuse(ErrFilePathRelative)
	}
	host, err := ParseHost(server)
	isSameName := strings.EqualFold(server, host.text) || strings.EqualFold(server, host.Unicode())
	if err != nil || !isSameName || !isServerName(host) {
		return "", "", refuse(ErrFilePathHost)
	}
	root = host.text + "/" + percent.Encode(share, ascii.KeptInFilePath)
	return root, fromShare[len(share):], checkShare(fromShare)
}

// isServerName rules out the hosts that mean something else in a UNC path or a file URL.
func isServerName(host Host) bool {
	hasEmptyLabel := host.text[0] == '.' || strings.Contains(host.text, "..")
	return host.kind != IPv6Host && host.text != "localhost" && !hasEmptyLabel
}

// checkShare is checkWindowsNames for a path that starts with a share. Two shares hold devices, not files.
func checkShare(path string) error {
	share, _, _ := strings.Cut(path, "/")
	if strings.EqualFold(share, "pipe") || strings.EqualFold(share, "mailslot") {
		return refuse(ErrFilePathName)
	}
	return checkWindowsNames(path)
}

// checkWindowsNames refuses a name that Win32 would not take for a file of that
// name. It drops a last dot or space, opens a stream for a colon, and cannot hold
// bytes that are not UTF-8.
func checkWindowsNames(path string) error {
	for name := range strings.SplitSeq(path, "/") {
		if name == "" || name == "." || name == ".." {
			continue
		}
		last := name[len(name)-1]
		if last == '.' || last == ' ' || strings.Contains(name, ":") || !utf8.ValidString(name) || isDeviceName(name) {
			return refuse(ErrFilePathName)
		}
	}
	return nil
}

// isDeviceName knows the names that are a device in every folder, even with an extension.
func isDeviceName(name string) bool {
	stem := strings.TrimRight(name[:ascii.IndexOrEnd(name, '.')], " ")
	if len(stem) < len("NUL") || len(stem) > len("CONOUT$") {
		return false
	}
	device := ascii.AppendLower(make([]byte, 0, 3), stem[:3])
	suffix := stem[3:]
	switch string(device) {
	case "con":
		return suffix == "" || strings.EqualFold(suffix, "in$") || strings.EqualFold(suffix, "out$")
	case "prn", "aux", "nul":
		return suffix == ""
	case "com", "lpt":
		return utf8.RuneCountInString(suffix) == 1 && strings.Contains("0123456789¹²³", suffix)
	}
	return false
}

// FilePath returns the absolute path that a file URL names, ignoring any query
// and fragment. It refuses an encoded separator or NUL, which would name another
// file, and in the POSIX style a host.
//
// In the Windows style a host gives a UNC path, and without one the path must
// start with a drive. It refuses a name that Windows reads as something else: a
// device such as "CON", one with a colon or a last dot or space, or one that is
// not UTF-8.
func (u URL) FilePath(style PathStyle) (string, error) {
	if u.kind() != scheme.File {
		return "", refuse(ErrNotFileURL)
	}
	encoded := u.Pathname()
	name := percent.Decode(encoded, false)
	hadEncodedSlash := len(name) < len(encoded) && strings.Count(name, "/") > strings.Count(encoded, "/")
	hasWindowsSlash := style.isWindows() && strings.Contains(name, `\`)
	if hadEncodedSlash || hasWindowsSlash || strings.Contains(name, "\x00") {
		return "", refuse(ErrFilePathByte)
	}

	host := u.ParsedHost()
	if !style.isWindows() {
		if host.kind != EmptyHost {
			return "", refuse(ErrFilePathHost)
		}
		return name, nil
	}
	name, err := withWindowsRoot(host, name)
	if err != nil {
		return "", err
	}
	return strings.ReplaceAll(name, "/", `\`), nil
}

// withWindowsRoot makes a file URL's decoded path start with its server or its drive, and checks its names.
func withWindowsRoot(host Host, name string) (string, error) {
	first, _, _ := strings.Cut(name[len("/"):], "/")
	if host.kind != EmptyHost {
		switch {
		case !isServerName(host):
			return "", refuse(ErrFilePathHost)
		case first == "": // there is no share
			return "", refuse(ErrFilePathRelative)
		}
		return "//" + host.Unicode() + name, checkShare(name[len("/"):])
	}
	switch {
	case isDriveLetter(first) && first[1] == ':':
		rest := cmp.Or(name[len("/C:"):], "/")
		return first + rest, checkWindowsNames(rest)
	case strings.HasPrefix(name, "//"):
		return "", refuse(ErrFilePathUNC)
	}
	return "", refuse(ErrFilePathRelative)
}
