import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { lookup } from 'mrmime';

export interface PageServer {
  readonly url: string;
  /** Every request must carry it, so that no other program or page on the machine can read the files. */
  readonly cookie: { readonly name: string; readonly value: string; readonly url: string; readonly httpOnly: true };
  close(): Promise<void>;
}

const COOKIE = 'drawback-capture';

/**
 * The folder that a page's files may come from: its project, or failing that the folder above its own, so that
 * `../build/engine.js` works. It never grows to take in the home folder or a whole disk.
 */
export function rootOf(page: string): string {
  const isTooWide = (folder: string) =>
    folder === dirname(folder) || join(homedir(), sep).startsWith(join(folder, sep));
  const own = dirname(page);
  const above: string[] = [];
  for (let folder = own; !isTooWide(folder); folder = dirname(folder)) above.push(folder);
  const holding = (name: string) => above.find((folder) => existsSync(join(folder, name)));
  return holding('.git') ?? holding('package.json') ?? above[1] ?? own;
}

/** Serves an HTML file, and the files around it, on loopback. */
export async function servePage(htmlPath: string): Promise<PageServer> {
  const page = resolve(htmlPath);
  const root = rootOf(page);
  const secret = randomUUID();

  async function find(urlPath: string): Promise<string | undefined> {
    // A built app names its files from `/`, and means its own folder.
    for (const base of [root, dirname(page)]) {
      const path = join(base, urlPath);
      if (path !== page && !isOffered(path, root, dirname(page))) continue;
      if ((await stat(path).catch(() => undefined))?.isFile()) return path;
    }
    return undefined;
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!request.headers.cookie?.split('; ').includes(`${COOKIE}=${secret}`)) return void response.writeHead(403).end();
    const path = await find(decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname));
    if (!path) return void response.writeHead(404).end();
    const { size } = await stat(path);
    response.writeHead(200, { 'Content-Type': lookup(path) ?? 'application/octet-stream', 'Content-Length': size });
    await pipeline(createReadStream(path), response);
  }

  const server = createServer((request, response) => respond(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/${relative(root, page).split(sep).map(encodeURIComponent).join('/')}`,
    cookie: { name: COOKIE, value: secret, url: origin, httpOnly: true },
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Hidden files, such as `.env` and `.git`, are not. Package managers keep real code in hidden folders, though. */
function isOffered(path: string, root: string, pageFolder: string): boolean {
  if (!path.startsWith(join(root, sep))) return false;
  const names = relative(pageFolder, path).split(sep);
  const own = names.includes('node_modules') ? names.slice(0, names.indexOf('node_modules')) : names;
  return own.every((name) => name === '..' || !name.startsWith('.'));
}
