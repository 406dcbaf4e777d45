package sandbox

import (
	"os"
	"os/user"
	"path/filepath"
	"regexp"
)

func homeDir() string {
	if home := envPath("", "HOME"); home != "" {
		return home
	}
	if account, err := user.Current(); err == nil && account.HomeDir != "" {
		return account.HomeDir
	}
	return "/nonexistent"
}

// credentialStores lists the places where the user's keys, tokens and passwords may be.
func credentialStores(home string) []string {
	stores := inside([]string{home},
		".ssh", ".gnupg", ".aws", ".azure", ".kube", ".oci", ".docker/config.json",
		".netrc", ".git-credentials", ".git-credential-cache", ".pgpass", ".my.cnf", ".pypirc",
		".gem/credentials", ".vault-token", ".terraform.d/credentials.tfrc.json",
		".password-store", ".pki", ".mozilla", ".thunderbird", "snap/firefox", "snap/chromium",
		".var/app/org.mozilla.firefox", "Library/Keychains", "Library/Cookies", "Library/Safari")
	stores = append(stores, inside([]string{home + "/Library/Application Support"},
		"Google/Chrome", "Chromium", "BraveSoftware", "Microsoft Edge", "Firefox")...)
	stores = append(stores, inside([]string{home + "/.config", envPath("", "XDG_CONFIG_HOME")},
		"gh", "hub", "glab-cli", "gcloud", "doctl", "op", "rclone", "sops", "git/credentials", "containers/auth.json",
		"google-chrome", "chromium", "BraveSoftware", "microsoft-edge", "vivaldi", "mozilla")...)
	stores = append(stores, inside([]string{home + "/.local/share", envPath("", "XDG_DATA_HOME")},
		"keyrings", "kwalletd", "gopass")...)
	stores = append(stores, inside([]string{home + "/.cargo", envPath("", "CARGO_HOME")},
		"credentials", "credentials.toml")...)
	for _, name := range []string{
		"GNUPGHOME", "GH_CONFIG_DIR", "CLOUDSDK_CONFIG", "AZURE_CONFIG_DIR", "AWS_SHARED_CREDENTIALS_FILE",
		"PASSWORD_STORE_DIR", "PGPASSFILE", "NETRC",
	} {
		stores = append(stores, envPath("", name))
	}
	// Without a token, this file only names the registry, which builds need.
	npmrc := envPath(home+"/.npmrc", "npm_config_userconfig", "NPM_CONFIG_USERCONFIG")
	if settings, err := os.ReadFile(npmrc); err == nil && npmToken.Match(settings) {
		stores = append(stores, npmrc)
	}
	return stores
}

// npmToken matches a secret, but not a reference to a variable.
var npmToken = regexp.MustCompile(`(?i)_(authToken|auth|password)[ \t]*=[ \t"']*[^\s$"']`)

// agentLogins lists the coding agents' login files. Each agent sees only its own.
func agentLogins(home string) []string {
	logins := inside([]string{home}, ".gemini/oauth_creds.json", ".qwen/oauth_creds.json")
	logins = append(logins, inside([]string{home + "/.claude", envPath("", "CLAUDE_CONFIG_DIR")}, ".credentials.json")...)
	logins = append(logins, inside([]string{home + "/.codex", envPath("", "CODEX_HOME")}, "auth.json")...)
	return append(logins, inside([]string{home + "/.local/share", envPath("", "XDG_DATA_HOME")}, "opencode/auth.json")...)
}

// inside joins each name to each folder that is not empty.
func inside(dirs []string, names ...string) (paths []string) {
	for _, dir := range dirs {
		for _, name := range names {
			if dir != "" {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}
