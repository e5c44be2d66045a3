import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const NETWORKS = path("../src/eval/network/trained/");

/** Adds the networks, and the service worker with the list of files that it keeps. */
function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    generateBundle(_, bundle) {
      const page = Object.values(bundle);
      const hash = createHash("sha256");
      for (const file of page) hash.update(file.type === "chunk" ? file.code : file.source);
      const networks = readdirSync(NETWORKS).map((name) => {
        const [fileName, source] = [`networks/${name}`, readFileSync(NETWORKS + name)];
        hash.update(source);
        this.emitFile({ type: "asset", fileName, source });
        return fileName;
      });
      const files = page.map((file) => file.fileName).filter((name) => name !== "offline.js");
      const build = { version: hash.digest("hex").slice(0, 16), page: ["./", "icon.svg", ...files], networks };
      const worker = bundle["offline.js"];
      if (worker?.type !== "chunk") throw new Error("the service worker was not built");
      worker.code = `const BUILD=${JSON.stringify(build)};${worker.code}`;
    },
  };
}

// The mode `serve` is the page that the program embeds, under names that it knows.
export default defineConfig(({ mode }) =>
  mode === "serve"
    ? {
        resolve: { alias: { "#backend": path("src/backend/native.ts") } },
        build: {
          outDir: path("../src/cli/serve/page"),
          emptyOutDir: true,
          modulePreload: false,
          rolldownOptions: { output: { entryFileNames: "board.js", assetFileNames: "board[extname]" } },
        },
      }
    : {
        base: "./",
        resolve: { alias: { "#backend": path("src/backend/wasm.ts") } },
        plugins: [offline()],
        worker: { format: "es" },
        build: {
          modulePreload: false,
          rolldownOptions: {
            input: { board: path("index.html"), offline: path("src/backend/offline.ts") },
            output: { entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js") },
          },
        },
      },
);
