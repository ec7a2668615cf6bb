package python

import (
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

const (
	keywords = "and as assert async await break class continue def del elif else except finally for from global if import in is " +
		"lambda nonlocal not or pass raise return try while with yield"
	// Generated code needs these names for itself.
	neededNames = "self cls bool float int len list object str classmethod property isinstance"
)

// snake spells a function, a variable or a module as PEP 8 does.
func snake(name model.Name) string {
	word := codegen.Snake(name)
	if among(keywords, word) || among(neededNames, word) {
		return word + "_"
	}
	return word
}

// notATest spells a name that pytest will not collect from a test module.
func notATest(name model.Name) string {
	if strings.HasPrefix(string(name), "test") {
		name = "the " + name
	}
	return snake(name)
}

func className(name model.Name) string {
	return codegen.Avoid(name, codegen.Pascal, "None True False Exception NotImplementedError")
}

// packageName makes an importable package's name from a project's name.
func packageName(title string) string {
	name := strings.Join(toolchain.Words(title), "_")
	switch {
	case name == "":
		return "app"
	case name[0] <= '9', isTestModule(name + ".py"):
		return "app_" + name + "_code"
	case isTaken(name):
		return name + "_app"
	}
	return name
}

// isTaken reports whether a top-level module cannot have this name.
func isTaken(name string) bool {
	return among(keywords+" "+runnerModules+" tests test steps features conftest environment src", name) || among(standardModules, name)
}

func among(words, word string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }

const standardModules = "abc argparse array ast asyncio atexit base64 bdb binascii bisect builtins bz2 calendar cmath cmd code codecs codeop " +
	"collections colorsys concurrent configparser contextlib contextvars copy csv ctypes curses dataclasses datetime dbm decimal difflib dis " +
	"doctest email encodings enum errno fcntl filecmp fileinput fnmatch fractions ftplib functools gc getopt getpass gettext glob graphlib " +
	"grp gzip hashlib heapq hmac html http imaplib importlib inspect io ipaddress itertools json keyword linecache locale logging lzma " +
	"mailbox marshal math mimetypes mmap multiprocessing netrc numbers opcode operator optparse os pathlib pdb pickle pkgutil platform " +
	"plistlib posix pprint profile pty pwd queue random re readline reprlib resource runpy sched secrets select selectors shelve shlex " +
	"shutil signal site smtplib socket socketserver sqlite3 ssl stat statistics string struct subprocess symtable sys sysconfig syslog " +
	"tarfile tempfile termios textwrap threading time timeit tkinter token tokenize tomllib trace traceback tty turtle types typing " +
	"unicodedata unittest urllib uuid venv warnings wave weakref webbrowser wsgiref xml xmlrpc zipfile zlib zoneinfo"
