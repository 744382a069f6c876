// Package version names the release.
package version

// Number is printed by --version and names the release archives.
const Number = "0.4.0"
