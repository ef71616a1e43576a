import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** `suffix` is the query and fragment. */
export type Target = { readonly url: string } | { readonly file: string; readonly suffix: string };

/** Takes a URL, `localhost:5173`, a path or `file:` URL with or without a query, or a folder with an index.html. */
export function parseTarget(text: string): Target {
  if (/^https?:\/\//i.test(text)) return { url: text };
  if (text.startsWith('file:')) {
    const url = new URL(text);
    return localTarget(fileURLToPath(url), url.search + url.hash);
  }
  if (existsSync(text)) return localTarget(text, '');
  if (/^(localhost(:\d+)?|[\w.-]{2,}:\d+)([/?#]|$)/.test(text)) return { url: `http://${text}` };
  const [path] = text.split(/[?#]/);
  return localTarget(path, text.slice(path.length));
}

function localTarget(path: string, suffix: string): Target {
  const file = path && statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, 'index.html') : path;
  if (!existsSync(file)) {
    throw new Error(`There is no file ${file}. Give an HTML file, or a URL that starts with http:// or https://.`);
  }
  if (!/\.x?html?$/i.test(file)) throw new Error(`${file} is not an HTML file. Give the page that runs the app.`);
  return { file, suffix };
}
