import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  server: { proxy: { "/v1": { target: "ws://127.0.0.1:7401", ws: true } } },
  build: {
    // The gateway's content security policy allows no font in a `data:` URL.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
  },
});
