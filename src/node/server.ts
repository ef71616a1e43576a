import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, extname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isolationHeaders } from './isolation-headers.ts';
import { packagePath } from './paths.ts';

export interface ServeOptions {
  /** A capture to open in the viewer. It is read anew on each load of the page. */
  readonly file?: string;
  /** Exactly this port, or any free one for 0. Left out: the first free one from 7420. */
  readonly port?: number;
}

export interface ViewerServer {
  readonly url: string;
  close(): Promise<void>;
}

const loopback = '127.0.0.1';
// A steady port keeps the origin, and so whatever the browser stores for the viewer, the same from run to run.
const usualPorts = Array.from({ length: 10 }, (_, offset) => 7420 + offset);
// Any port passes, so that a forwarded one works. Only the name matters against DNS rebinding.
const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const contentTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

const commonHeaders = {
  ...isolationHeaders,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

/** Serves the built viewer, and one capture if named, to this machine only. */
export async function serveViewer({ file, port }: ServeOptions = {}): Promise<ViewerServer> {
  const viewer = packagePath('dist/viewer');
  if (!existsSync(join(viewer, 'index.html'))) throw new Error('The viewer is not built. Run "npm run build".');
  const capture = file === undefined ? undefined : { name: basename(file), path: resolve(file) };

  function fileAt(urlPath: string): string | undefined {
    if (capture && urlPath === `/capture/${capture.name}`) return capture.path;
    const path = join(viewer, urlPath === '/' ? 'index.html' : urlPath);
    return path.startsWith(join(viewer, '/')) ? path : undefined;
  }

  const server = createServer((request, response) => {
    respond(request, response, fileAt).catch(() => {
      if (response.headersSent) response.destroy();
      else refuse(response, 400, 'Bad request.');
    });
  });
  await listen(server, port === undefined ? [...usualPorts, 0] : [port]);

  // The name is encoded once as a path and once more as a query value.
  const query = capture ? `?capture=capture/${encodeURIComponent(encodeURIComponent(capture.name))}` : '';
  return {
    url: `http://${loopback}:${(server.address() as AddressInfo).port}/${query}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function listen(server: Server, ports: readonly number[]): Promise<void> {
  for (const port of ports) {
    try {
      await once(server.listen(port, loopback), 'listening');
      return;
    } catch (cause) {
      if (port !== ports.at(-1)) continue;
      const reason = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'is in use' : 'cannot be opened';
      throw new Error(`Port ${port} ${reason}. Name another, or leave the port out to get a free one.`, { cause });
    }
  }
}

async function respond(
  request: IncomingMessage,
  response: ServerResponse,
  fileAt: (urlPath: string) => string | undefined,
): Promise<void> {
  if (!loopbackHost.test(request.headers.host ?? '')) return refuse(response, 403, 'Open the viewer as localhost.');
  if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405, 'Only GET and HEAD.');

  const path = fileAt(decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname));
  const stats = path === undefined ? undefined : await stat(path).catch(() => undefined);
  if (path === undefined || !stats?.isFile()) return refuse(response, 404, 'Not found.');

  response.writeHead(200, {
    ...commonHeaders,
    'Content-Type': contentTypes[extname(path)] ?? 'application/octet-stream',
    'Content-Length': stats.size,
  });
  if (request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(path), response);
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { ...commonHeaders, 'Content-Type': 'text/plain; charset=utf-8' }).end(text);
}
