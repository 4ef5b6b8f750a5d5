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
	return style == WindowsPath || style == NativePath && runtime.GOOS == "windows"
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
	if namesFolder := last == "" || last == "." || last == ".."; namesFolder && cleaned != "/" {
		cleaned += "/"
	}
	return cleaned
}

func hasDotSegment(name string) bool {
	for rest, found := name, true; found; {
		_, rest, found = strings.Cut(rest, "/.")
		if after := strings.TrimPrefix(rest, "."); found && (after == "" || after[0] == '/') {
			return true
		}
	}
	return false
}

// cutWindowsRoot returns the drive, or the server and share, as a URL has them
// after "file://". rest is written with slashes.
func cutWindowsRoot(original string) (root, rest string, err error) {
	name := strings.ReplaceAll(original, `\`, "/")
	// After \\?\ Windows reads nothing into a path: "/" and ".." are parts of names.
	if strings.HasPrefix(original, `\\?\`) && (strings.Contains(original, "/") || hasDotSegment(name)) {
		return "", "", refuse(ErrFilePathName)
	}
	if long, ok := strings.CutPrefix(name, "//?/"); ok {
		name = long
		if len(long) >= 4 && strings.EqualFold(long[:4], "UNC/") {
			name = "//" + long[4:]
		}
	}
	if len(name) >= len("C:/") && ascii.IsAlpha(name[0]) && name[1:3] == ":/" {
		return "/" + name[:2], name[2:], checkWindowsNames(name[2:])
	}
	unc, isUNC := strings.CutPrefix(name, "//")
	server, rest, _ := strings.Cut(unc, "/")
	share := rest[:ascii.IndexOrEnd(rest, '/')]
	if !isUNC || share == "" || share == "." || share == ".." {
		return "", "", refuse(ErrFilePathRelative)
	}
	host, err := ParseHost(server)
	sameName := strings.EqualFold(server, host.text) || strings.EqualFold(server, host.Unicode())
	if err != nil || !sameName || !isServerName(host) {
		return "", "", refuse(ErrFilePathHost)
	}
	return host.text + "/" + percent.Encode(share, ascii.KeptInFilePath), rest[len(share):], checkShare(rest)
}

// isServerName rules out the hosts that mean something else in a UNC path or a file URL.
func isServerName(host Host) bool {
	return host.kind != IPv6Host && host.text != "localhost" && host.text[0] != '.' && !strings.Contains(host.text, "..")
}

// checkShare is checkWindowsNames for a path that starts with a share, two of which hold devices.
func checkShare(path string) error {
	if share := path[:ascii.IndexOrEnd(path, '/')]; strings.EqualFold(share, "pipe") || strings.EqualFold(share, "mailslot") {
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
	switch suffix := stem[3:]; string(ascii.AppendLower(make([]byte, 0, 3), stem[:3])) {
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
	name, host := percent.Decode(u.Pathname(), false), u.ParsedHost()
	encodedSlash := len(name) < len(u.Pathname()) && strings.Count(name, "/") > strings.Count(u.Pathname(), "/")
	windowsSlash := style.isWindows() && strings.Contains(name, `\`)
	if encodedSlash || windowsSlash || strings.Contains(name, "\x00") {
		return "", refuse(ErrFilePathByte)
	}
	switch {
	case host.kind != EmptyHost && (!style.isWindows() || !isServerName(host)):
		return "", refuse(ErrFilePathHost)
	case !style.isWindows():
		return name, nil
	}

	first := name[1 : 1+ascii.IndexOrEnd(name[1:], '/')]
	var err error
	switch {
	case host.kind != EmptyHost && first != "":
		name, err = "//"+host.Unicode()+name, checkShare(name[1:])
	case host.kind == EmptyHost && isDriveLetter(first) && first[1] == ':':
		rest := cmp.Or(name[len("/C:"):], "/")
		name, err = first+rest, checkWindowsNames(rest)
	case host.kind == EmptyHost && strings.HasPrefix(name, "//"):
		err = refuse(ErrFilePathUNC)
	default:
		err = refuse(ErrFilePathRelative)
	}
	if err != nil {
		return "", err
	}
	return strings.ReplaceAll(name, "/", `\`), nil
}
