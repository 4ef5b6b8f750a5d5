package weburl

import (
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

// A PathStyle is an operating system's way of writing file paths. Every style
// works on every system.
type PathStyle uint8

// The styles of file path.
const (
	NativePath  PathStyle = iota // that of the running system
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
// device paths, and the server "localhost", which a file URL cannot name.
func FromFilePath(name string, style PathStyle) (*URL, error) {
	if len(name) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	if i := strings.IndexByte(name, 0); i >= 0 {
		return nil, &Error{Cause: ErrFilePathByte, Offset: i, Fatal: true}
	}
	root := ""
	if style.isWindows() {
		var err error
		if root, name, err = cutWindowsRoot(strings.ReplaceAll(name, `\`, "/")); err != nil {
			return nil, err
		}
	} else if !strings.HasPrefix(name, "/") {
		return nil, refuse(ErrFilePathRelative)
	}
	return Parse("file://" + root + percent.Encode(resolveDots(name), ascii.KeptInFilePath))
}

// resolveDots keeps ".." from climbing out of a share, as the parser would let it.
func resolveDots(name string) string {
	if !strings.Contains(name+"/", "/./") && !strings.Contains(name+"/", "/../") {
		return name
	}
	cleaned := path.Clean(name)
	if _, last := path.Split(name); cleaned != "/" && (last == "" || last == "." || last == "..") {
		cleaned += "/"
	}
	return cleaned
}

// cutWindowsRoot returns the drive, or the server and share, as a URL has them
// after "file://". Both name and rest are written with slashes.
func cutWindowsRoot(name string) (root, rest string, err error) {
	if long, ok := strings.CutPrefix(name, "//?/"); ok {
		if name = long; len(long) >= 4 && strings.EqualFold(long[:4], "UNC/") {
			name = "//" + long[4:]
		}
	}
	if len(name) >= len("C:/") && ascii.IsAlpha(name[0]) && name[1:3] == ":/" {
		return "/" + name[:2], name[2:], nil
	}
	unc, isUNC := strings.CutPrefix(name, "//")
	server, rest, _ := strings.Cut(unc, "/")
	share := rest[:ascii.IndexOrEnd(rest, '/')]
	if !isUNC || share == "" || share == "." || share == ".." {
		return "", "", refuse(ErrFilePathRelative)
	}
	host, err := ParseHost(server)
	if err != nil || !isServerName(host) || strings.Contains(server, "%") {
		return "", "", refuse(ErrFilePathHost)
	}
	return host.text + "/" + percent.Encode(share, ascii.KeptInFilePath), rest[len(share):], nil
}

// isServerName rules out the hosts that mean something else in a UNC path or a file URL.
func isServerName(host Host) bool {
	return host.kind != IPv6Host && host.text != "." && host.text != "localhost"
}

// FilePath returns the absolute path that a file URL names, ignoring any query
// and fragment. It refuses an encoded separator or NUL, which would name another
// file, and in the POSIX style a host. In the Windows style a host gives a UNC
// path, and without one the path must start with a drive.
func (u *URL) FilePath(style PathStyle) (string, error) {
	if u.kind() != scheme.File {
		return "", refuse(ErrNotFileURL)
	}
	separator := "/"
	if style.isWindows() {
		separator = `\`
	}
	names := slices.Collect(u.Segments())
	if slices.ContainsFunc(names, func(name string) bool { return strings.ContainsAny(name, "\x00/"+separator) }) {
		return "", refuse(ErrFilePathByte)
	}
	name := strings.Join(names, separator)

	switch host := u.ParsedHost(); {
	case host.kind == EmptyHost && !style.isWindows():
		return "/" + name, nil
	case host.kind == EmptyHost && driveLength("/"+names[0]) == 1+len(names[0]):
		return names[0] + `\` + strings.Join(names[1:], separator), nil
	case host.kind != EmptyHost && (!style.isWindows() || !isServerName(host)):
		return "", refuse(ErrFilePathHost)
	case host.kind == EmptyHost || names[0] == "":
		return "", refuse(ErrFilePathRelative)
	default:
		return `\\` + host.Unicode() + `\` + name, nil
	}
}
