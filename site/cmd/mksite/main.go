// Command mksite builds the page into dist/site, and compressed into site/built for the binary to
// embed. On request it goes on to build what carries the page.
package main

import (
	"compress/gzip"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"path/filepath"
	"slices"

	"github.com/kryoscope/kryoscope/site/builder"
)

var (
	edge    = flag.Bool("edge", false, "also build the Cloudflare Worker into dist/edge")
	release = flag.String("release", "", "also build this `version`'s archives into dist/release, for each OS/ARCH given, or for all")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	root, err := builder.Root()
	if err != nil {
		return err
	}
	site, err := writeSite(root)
	switch {
	case err != nil:
		return err
	case *edge:
		return writeEdge(root, site)
	case *release != "":
		return writeRelease(root, flag.Args())
	}
	return nil
}

func writeSite(root string) (builder.Files, error) {
	site, err := builder.Site(root)
	if err != nil {
		return nil, err
	}
	built := filepath.Join(root, "site", "built")
	earlier, err := builder.ReadFiles(built)
	if err != nil {
		return nil, err
	}
	packed, gzipped := site.BrotliAfter(earlier), site.Gzip(gzip.DefaultCompression)
	if err := site.Write(filepath.Join(root, "dist", "site")); err != nil {
		return nil, err
	}
	first := packed.FirstLoad().Size()
	fmt.Printf("dist/site: %d files. The first load is %.2f MB under Brotli (the budget is %.1f MB) and %.2f MB gzipped; Parquet adds %.2f MB under Brotli\n",
		len(site), float64(first)/1e6, builder.MaxServedBytes/1e6, float64(gzipped.FirstLoad().Size())/1e6, float64(packed.Size()-first)/1e6)
	maps.Copy(packed, gzipped)
	return site, packed.Write(built, "placeholder.txt")
}

func writeEdge(root string, site builder.Files) error {
	files, err := builder.Edge(root, site)
	if err != nil {
		return err
	}
	fmt.Println("dist/edge: deploy it with npx wrangler deploy --config wasm/edge/wrangler.json")
	return files.Write(filepath.Join(root, "dist", "edge"))
}

func writeRelease(root string, chosen []string) error {
	files := builder.Files{}
	var sums []byte
	for _, p := range builder.Platforms {
		if len(chosen) > 0 && !slices.Contains(chosen, p.OS+"/"+p.Arch) {
			continue
		}
		name, data, err := builder.Archive(root, *release, p)
		if err != nil {
			return err
		}
		files[name], sums = data, fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Printf("dist/release/%s: %.1f MB\n", name, float64(len(data))/1e6)
	}
	if len(files) < len(chosen) {
		return fmt.Errorf("%v names a platform without an archive; write OS/ARCH, from %v", chosen, builder.Platforms)
	}
	files["SHA256SUMS"] = sums
	return files.Write(filepath.Join(root, "dist", "release"))
}
