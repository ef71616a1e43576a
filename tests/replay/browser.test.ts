import { describe, expect, test } from 'vitest';
import { openSession } from '../../src/api/session.ts';
import { recordHtml, useBrowser } from '../support/browser.ts';
import { EXTENSION_SCENES } from './extension-scenes.ts';
import { makeKit } from './kit.ts';
import { PIPELINE_SCENES } from './pipeline-scenes.ts';
import { TEXTURE_SCENES } from './texture-scenes.ts';

const browser = useBrowser();

async function expectToMatchBrowser(scene, antialias) {
  const script = `const kit = (${makeKit})(${antialias}); requestAnimationFrame(() => (${scene})(kit));`;
  const bytes = await recordHtml(await browser(), `<body><script>${script}</script>`, { fromStart: true });
  const session = openSession(bytes);
  const { checks, problems } = await session.verify();
  const { rgba } = await session.picture();
  expect(session.outline().summaries.filter(({ skipped }) => skipped)).toEqual([]);
  session.dispose();
  expect(problems).toEqual([]);
  expect(checks.map(({ kind }) => kind)).toContain('picture');
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
  // A scene that went wrong in both places would be nearly blank.
  expect(new Set(new Uint32Array(rgba.buffer)).size).toBeGreaterThan(100);
}

describe.each([false, true])('the replay matches the browser, with antialias %s', (antialias) => {
  test.each(Object.entries(PIPELINE_SCENES))('%s', (_name, scene) => expectToMatchBrowser(scene, antialias));
});

describe('the replay reads textures as the browser does', () => {
  test.each(Object.entries(TEXTURE_SCENES))('%s', (_name, scene) => expectToMatchBrowser(scene, false));
});

describe('the replay follows transform feedback and the extensions', () => {
  test.each(Object.entries(EXTENSION_SCENES))('%s', (_name, scene) => expectToMatchBrowser(scene, true));
});
