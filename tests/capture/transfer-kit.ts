import { openCapture } from '../../src/capture/open.ts';
import { recordHtml } from '../support/browser.ts';
import { pageOf } from './page-kit.ts';

/** Records a scene of the page kit, which is also given `argument`. Any GL error that it causes is in the notes. */
export async function recordScene(browser, scene, { argument, api = 'webgl2', attributes, ...options } = {}) {
  const page = pageOf(`(gl, kit) => (${scene})(gl, kit, ${JSON.stringify(argument)})`, api, attributes);
  return openCapture(await recordHtml(browser, page, { fromStart: !options.when, ...options }));
}
