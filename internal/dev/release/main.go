// Release writes an archive of the four programs and the manual for each platform, and SHA256SUMS.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/internal/base/version"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

const usage = `Usage, in the module's folder: go run ./internal/dev/release [-out DIR] [SYSTEM/PROCESSOR ...]

It builds the four programs, and writes an archive of them and the manual for each platform that is named, and SHA256SUMS.
With none named, it builds: %s

`

func main() {
	log.SetFlags(0)
	dir := flag.String("out", "dist", "the `DIR` to write to")
	flag.Usage = func() {
		fmt.Fprintf(flag.CommandLine.Output(), usage, strings.Join(platforms, " "))
		flag.PrintDefaults()
	}
	flag.Parse()
	chosen := platforms
	if flag.NArg() > 0 {
		chosen = flag.Args()
	}
	for _, platform := range chosen {
		if !slices.Contains(platforms, platform) {
			log.Fatalf("unknown platform %q; there are %s", platform, strings.Join(platforms, ", "))
		}
	}
	if err := release(*dir, chosen); err != nil {
		log.Fatal(err)
	}
}

func release(dir string, platforms []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range platforms {
		fmt.Printf("building morphshim %s for %s\n", version.Number, platform)
		name, archive, err := build(platform)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		fmt.Println("wrote", filepath.Join(dir, name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	fmt.Println("writing", filepath.Join(dir, "SHA256SUMS"))
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums.Bytes(), 0o666)
}

func build(platform string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	system, processor, _ := strings.Cut(platform, "/")
	name = fmt.Sprintf("morphshim-%s-%s-%s", version.Number, system, processor)
	dir := filepath.Join(stage, name)
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", dir+string(filepath.Separator), "./shims/cmd/...")
	compile.Env, compile.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
	if err := errors.Join(compile.Run(), copyDocs(dir)); err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	if system == "windows" {
		name, err = name+".zip", pack(zip.NewWriter(&packed), stage)
	} else {
		compressed := gzip.NewWriter(&packed)
		name, err = name+".tar.gz", errors.Join(pack(tar.NewWriter(compressed), stage), compressed.Close())
	}
	return name, packed.Bytes(), err
}

func copyDocs(dir string) error {
	for _, name := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		text, err := os.ReadFile(name)
		if err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), text, 0o666)); err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs"))
}

type archiver interface {
	AddFS(fs.FS) error
	io.Closer
}

func pack(archive archiver, dir string) error {
	return errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close())
}
