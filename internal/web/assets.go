package web

import (
	"embed"
	"hash/crc32"
	"io/fs"
	"net/http"
	"strconv"
	"sync"
)

//go:embed static
var static embed.FS

// assetVersion changes with any asset, so that a browser may keep them all for good.
var assetVersion = sync.OnceValue(func() string {
	sum := crc32.NewIEEE()
	names, _ := fs.Glob(static, "static/*") // they are embedded
	for _, name := range names {
		content, _ := static.ReadFile(name)
		sum.Write(content)
	}
	return strconv.FormatUint(uint64(sum.Sum32()), 36)
})

func asset(name string) string { return "/static/" + assetVersion() + "/" + name }

func serveAsset(w http.ResponseWriter, r *http.Request) {
	if r.PathValue("version") == assetVersion() {
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	}
	http.ServeFileFS(w, r, static, "static/"+r.PathValue("file"))
}
