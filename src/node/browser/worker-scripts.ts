import type { Page } from 'playwright-core';

/** What is used of Playwright's private side. Its version is pinned for this, and the tests of workers check it. */
interface ServerPage {
  addWorker(sessionId: string, worker: unknown): void;
  readonly browserContext: {
    readonly _browser: {
      readonly _connection: { readonly _sessions: Map<string, Session> };
    };
  };
}

interface Session {
  _sendMayFail(method: string, parameters: object): Promise<unknown>;
}

/**
 * `addInitScript` for workers: classic, module and nested. It runs `scripts`, as they are by then, in each new one.
 *
 * Chrome holds a new worker until a debugger releases it, and Playwright does that at once, so a script sent through
 * any public way races with the worker's own. Wrapping `Worker` in the page would change the worker's address.
 */
export function runFirstInWorkers(page: Page, scripts: readonly string[]): void {
  const server = (page as unknown as { _connection: { toImpl(page: Page): ServerPage } })._connection.toImpl(page);
  const addWorker = server.addWorker.bind(server);
  server.addWorker = (sessionId, worker) => {
    addWorker(sessionId, worker);
    const session = server.browserContext._browser._connection._sessions.get(sessionId);
    for (const expression of scripts) void session?._sendMayFail('Runtime.evaluate', { expression });
  };
}
