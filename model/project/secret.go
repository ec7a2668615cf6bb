package project

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// IsSecret recognises files that hold credentials even when git does not ignore
// them. A key among a project's test data is a fixture.
func IsSecret(file string) bool {
	name := strings.ToLower(path.Base(file))
	switch name {
	case ".env", ".envrc", ".npmrc", ".yarnrc.yml", ".pypirc", ".netrc", ".git-credentials", ".pgpass", "credentials", "credentials.json", "credentials.toml":
		return true
	case ".env.example", ".env.sample", ".env.template", ".env.test":
		return false
	}
	if strings.HasPrefix(name, ".env.") {
		return true
	}
	isKey := slices.Contains([]string{".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".tfvars", ".tfstate"}, path.Ext(name)) ||
		slices.Contains([]string{"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"}, name)
	return isKey && !slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains([]string{"testdata", "fixtures", "test", "tests"}, folder)
	})
}

// IsOpen reports whether a clean path, which need not exist, is one that an
// agent or a model may see: neither it nor what it links to is ignored or secret.
func IsOpen(root, file string) bool {
	name, err := Resolve(root, file)
	return err == nil && !IsSecret(file) && !isHidden(root, file) && !linksToClosed(root, file, name)
}

// linksToClosed reports whether file, which resolves to name, is another name
// for an ignored or secret file.
func linksToClosed(root, file, name string) bool {
	if name == filepath.Join(root, file) {
		return false
	}
	target, err := filepath.Rel(root, name)
	target = filepath.ToSlash(target)
	return err != nil || IsSecret(target) || isHidden(root, target)
}

// isHidden reports whether a listing would leave the file out.
func isHidden(root, file string) bool {
	disk, rules, dir := OpenDisk(root), rootIgnoring(root), ""
	for rest, isDir := file, true; isDir; {
		var name string
		name, rest, isDir = strings.Cut(rest, "/")
		here, err := readFolder(disk, dir, rules)
		if err != nil && !os.IsNotExist(err) || here.hides(dir+name, isDir) {
			return true
		}
		rules, dir = here.ignoring, dir+name+"/"
	}
	return false
}
