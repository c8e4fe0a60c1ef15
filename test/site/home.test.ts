import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { lockedInProcess } from '../learn/in-process.ts';
import { finish, moduleNamed, noteFor, SOURCES } from '../learn/project.ts';
import { stoa } from '../support/product.ts';
import { browserPath, openPage } from './browser.ts';

const FILLER = Array.from({ length: 100 }, (_, at) => [`src/items/item${at}.ts`, `export const item${at} = ${at};\n`]);
const SHOP = {
  ...SOURCES,
  ...Object.fromEntries(FILLER),
  'package.json': '{"name":"shop","bin":"src/main.ts"}',
  'src/main.ts': "import { cartTotal } from './cart.ts';\nconst password = 'hunter2hunter2';\ncartTotal([]); // <b>\n",
  'src/price.ts': moduleNamed('price', 'rate').replace('./rate', './tax/rate'),
};
const OVERVIEW = `
## Main flows

1. \`cartTotal()\` is called at \`src/main.ts:3\`, and adds the rate of src/tax/rate.ts:2 to it.

\`\`\`mermaid
flowchart LR
  Shopper --> m["src/main.ts"]-->cartTotal-->priceTotal-->r["src/tax/"]
\`\`\`
`;

/** A finished run on `src`, so that the note on the whole is that folder's. */
async function finishedShop() {
  const { repo, call } = await lockedInProcess(SHOP, { scope: ['src'] });
  const extras = {
    'src/': OVERVIEW,
    'src/cart.ts': '\nIt returns at line 19.\n\nThe limit of `price.ts` is at line 2.\n',
  };
  let brief = '';
  const items = new Map();
  const callWithExtras = async (tool: string, input) => {
    const item = tool === 'submitWork' && items.get(input.sourceId);
    if (item && extras[item.source_path])
      repo.write({ [item.target_artifact]: noteFor(item) + extras[item.source_path] });
    if (item?.source_path === 'src/') brief = item.brief;
    const answer = await call(tool, input);
    if (tool === 'claimWork') for (const each of answer.items) items.set(each.source_id, each);
    return answer;
  };
  await finish(repo, callWithExtras);
  return { repo, brief };
}

test.skipIf(!browserPath)('the home page teaches the system offline, and leads to source lines', async () => {
  const { repo, brief } = await finishedShop();
  expect(brief).toMatch(/Entry point src\/main.ts \(.*\) leads to src\/cart.ts, src\/price.ts, src\/tax\/rate.ts/);
  repo.write({ 'src/price.ts': moduleNamed('price') });
  const build = async (...flags: string[]) =>
    JSON.parse((await stoa(repo.root, ['learn', 'site', '--json', ...flags])).stdout);
  const home = pathToFileURL((await build()).index);
  const { page, requests, errors } = await openPage(home);
  const texts = (selector: string) => page.locator(selector).allTextContents();
  const lineBehind = async (selector: string, name: string, from = home.href) => {
    await page.goto(from);
    await page.locator(selector).getByRole('link', { name }).first().click();
    await page.waitForURL(/#L\d+$/);
    await expect
      .poll(() => page.locator(':target').evaluate((line) => line.getBoundingClientRect().bottom < innerHeight))
      .toBe(true);
    return (await page.locator(':target').textContent()).trim();
  };

  expect(await texts('article h2')).toEqual([
    'Purpose',
    'Parts of src/',
    'How the parts work together',
    'Main flows',
    'Reading order',
    'Contents',
    'In this folder',
  ]);
  expect(await texts('.remark')).toEqual(['A source in this folder has changed since this was written.']);
  expect(await page.locator('#site-parts svg .edge').count()).toBe(2);
  expect(await texts('.flow a:not(.at)')).toEqual(['src/main.ts', 'src/cart.ts', 'src/price.ts']);
  expect(await texts('.reading a')).toEqual(['src/main.ts', 'src/price.ts', 'src/cart.ts']);
  expect(await texts('#site-flows summary .key')).toEqual([
    '2 confirmed in the code',
    '1 not in the code',
    '1 not checked',
  ]);
  expect(await page.locator('#site-flows svg .edge.refuted').count()).toBe(1);

  const labelColour = () =>
    page
      .locator('#site-parts svg text')
      .first()
      .evaluate((text) => getComputedStyle(text).fill);
  const light = await labelColour();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await labelColour()).not.toBe(light);
  await page.setViewportSize({ width: 360, height: 640 });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);

  expect(await lineBehind('#site-flows ol', 'src/main.ts:3')).toBe('cartTotal([]); // <b>');
  expect(await page.locator('.listing').textContent()).not.toContain('hunter2');
  expect(await lineBehind('#site-flows ol', 'src/tax/rate.ts:2')).toMatch(/^export function rateTotal/);
  expect(await lineBehind('#site-flows ol', 'cartTotal()')).toMatch(/^export function cartTotal/);
  expect(await lineBehind('#site-flows svg', 'priceTotal')).toMatch(/^export function priceTotal/);
  await page.goto(home.href);
  await page.locator('#site-parts svg').getByRole('link', { name: 'cart.ts' }).click();
  await page.getByRole('heading', { level: 1, name: 'cart.ts' }).waitFor();
  const cart = page.url();
  expect(await texts('.note a:text-matches("^line")')).toEqual(['line 19']);
  expect(await lineBehind('.note', 'line 19', cart)).toBe('return total;');
  expect(await lineBehind('.note', 'cartLimit', cart)).toBe('export const cartLimit = 14;');
  expect(errors).toEqual([]);
  expect(requests.filter((url) => !url.startsWith('file:'))).toEqual([]);

  expect(await build('--out', 'web', '--source-url', 'https://example.com/blob/main')).toMatchObject({ listings: 0 });
  expect(readdirSync(repo.path('web/source-lines'))).toEqual([]);
  expect(repo.read('web/index.html')).toContain('href="https://example.com/blob/main/src/main.ts#L3"');
});
