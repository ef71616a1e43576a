// Makes docs/images/viewer.png from the sample, in the built viewer.
import { launchBrowser } from '../src/node/browser/launch.ts';
import { packagePath } from '../src/node/paths.ts';
import { serveViewer } from '../src/node/server.ts';

const server = await serveViewer({ port: 0 });
const browser = await launchBrowser({ headless: true });
try {
  const page = await browser.newPage({ viewport: { width: 1600, height: 940 } });
  page.setDefaultTimeout(120_000);
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Open the sample' }).click();
  await page.getByText('Replay matches').waitFor();

  // The sailor comes late in the main view, when most of the scene is there.
  const list = page.getByRole('group', { name: 'Draw contexts' });
  const filter = page.getByRole('searchbox', { name: 'Filter by name or marker' });
  await filter.fill('Sailor');
  await list.getByText('MeshStandardMaterial').last().click();
  await filter.fill('');
  await list.locator('[aria-current=true]').getByRole('button').click();

  const picture = await page.getByRole('img', { name: 'Render target' }).boundingBox();
  await page.mouse.click(picture!.x + 0.625 * picture!.width, picture!.y + 0.67 * picture!.height);
  await page
    .locator('[aria-busy=true], .thumbnail:empty')
    .filter({ visible: true })
    .first()
    .waitFor({ state: 'detached' });
  await page.screenshot({ path: packagePath('docs/images/viewer.png') });
} finally {
  await browser.close();
  await server.close();
}
