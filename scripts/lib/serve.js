import { readFile } from "node:fs/promises";
import http from "node:http";
import path from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * Serves a folder's files on loopback.
 * @param {string} folder
 * @param {{ port?: number, headers?: Record<string, string> }} [options] Any free port, by default.
 * @returns {Promise<{ url: string, close(): void }>}
 */
export function serve(folder, { port = 0, headers = {} } = {}) {
  const server = http.createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      // Normalising an absolute path drops any ".." that would leave the folder.
      const file = path.join(
        folder,
        path.normalize(decodeURIComponent(pathname).replace(/\/$/, "/index.html")),
      );
      const body = await readFile(file);
      response
        .writeHead(200, {
          "content-type": TYPES[path.extname(file)] ?? "application/octet-stream",
          ...headers,
        })
        .end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({
        url: `http://127.0.0.1:${address.port}/`,
        close: () => server.close().closeAllConnections(),
      });
    });
  });
}
