// What seems lost is a warning where the page holds it in another form, and an error where it does not.
import { expect, test } from 'vitest';
import { CART, checkIn, FREE, fenced, PANIER, problemsOf } from './support.ts';

const REFUND = 'A buyer who changes their mind gets the whole price back within thirty days, whatever the reason was.';
const page = (...blocks) => `${blocks.join('\n\n')}\n`;

/** The severity of the one problem whose message matches. */
async function gradeOf(message, source, target, options = FREE) {
  const found = (await problemsOf(source, target, options)).filter((problem) => message.test(problem.message));
  expect(found).toHaveLength(1);
  return found[0].severity;
}

test('a code block may become a list or an image, but may not go', async () => {
  const source = page(CART, fenced('registry.test/shop/cart:v14\nregistry.test/shop/till:v12', 'sh'));
  const list = '- registry.test/shop/cart:v14\n- registry.test/shop/till:v12';
  expect(await gradeOf(/code block .* missing/, source, page(PANIER, list))).toBe('warning');
  expect(await gradeOf(/code block .* missing/, source, page(PANIER, '![Images](images.png)'))).toBe('warning');
  expect(await gradeOf(/code block .* missing/, source, page(PANIER))).toBe('error');
});

test("a paragraph whose names turn up in its neighbour's translation was merged", async () => {
  const later = 'To add a till later on, whenever the shop has grown, its owner may call Tillman on Linux.';
  const source = page(`\`cart\`: ${CART}`, later);
  expect(await gradeOf(/missing/, source, page('`cart`：保留商品，可用 Tillman 在 Linux 上扩容。'))).toBe('warning');
  expect(await gradeOf(/missing/, source, page('`cart`：购物车会保留每一件商品，直到买家付款。'))).toBe('error');
});

test('an empty row may go, and one whose words stand in other rows may not', async () => {
  const table = (...rows) => `| a | b |\n| - | - |\n${rows.join('\n')}\n`;
  const [first, second] = ['| cart till | 10 20 |', '| till cart | 20 10 |'];
  expect(await gradeOf(/row .*missing/, table(first, '| | |'), table(first))).toBe('warning');
  expect(await gradeOf(/row .*missing/, table(first, second), table('| panier till | 10 20 cart |'))).toBe('error');
});

test('a link that the page has elsewhere is an error only as its one loss', async () => {
  const [link, other] = ['(https://a.org/cart)', '(https://a.org/till)'];
  const source = page('# A', `See [the cart]${link}.`, '# B', `See [the cart]${link}.`, `See [the till]${other}.`);
  const target = (last) => page('# A', `Voir [le panier]${link}.`, '# B', 'Voir le panier.', last);
  expect(await gradeOf(/cart" is missing/, source, target(`Voir [la caisse]${other}.`))).toBe('error');
  expect(await gradeOf(/cart" is missing/, source, target('Voir la caisse.'))).toBe('warning');
  expect(await gradeOf(/till" is missing/, source, target('Voir la caisse.'))).toBe('error');
});

test('on a retold page a missing paragraph is a warning, and a missing section is still an error', async () => {
  const parts = (level, text) => ['One', 'Two', 'Three'].flatMap((name) => [`${level} ${name}`, text]);
  const source = page(...parts('##', CART), REFUND, '# Refunds', `${REFUND} See \`refund\`.`);
  const [retold, faithful] = [page(...parts('###', PANIER)), page(...parts('##', PANIER))];
  expect(await gradeOf(/paragraph .* missing/, source, retold)).toBe('warning');
  expect(await gradeOf(/section .* missing/, source, retold)).toBe('error');
  expect(await gradeOf(/paragraph .* missing/, source, faithful)).toBe('error');
});

test('an unclosed code block is the one error for all that it swallows', async () => {
  const source = page(CART, fenced('make', 'sh'), '## Refunds', REFUND);
  const problems = await problemsOf(source, page(PANIER, '```sh\nmake', '## Remboursements', PANIER), FREE);
  expect(problems.filter(({ severity }) => severity === 'error')).toMatchObject([
    { message: 'The code block is never closed.' },
  ]);
});

test("two pages' titles are paired, however their bodies differ", async () => {
  const source = page('# Cart', CART, '## Settings', 'Set `limit` and `timeout`.', '- `limit`\n- `timeout`');
  const target = page('# Panier', PANIER, 'Réglez `limit` et `timeout`.', '- `limit`\n- `timeout`');
  const problems = await problemsOf(source, target, FREE);
  expect(problems.map(({ message }) => message).join('\n')).not.toContain('The section "Cart" is missing');
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('a copy is an error, unless it is a stub with only a title', async () => {
  const [stub, whole] = ['---\ntitle: Python\n---\n\nTODO\n', '---\ntitle: Python\n---\n\nInstall it.\n'];
  expect(await gradeOf(/copy/, stub, stub)).toBe('warning');
  expect(await gradeOf(/copy/, whole, whole)).toBe('error');
});

test('a short sentence that keeps its link is not surely cut off', async () => {
  const source = (words) => page(`Please refer to the ${words} for installation instructions.`);
  const link = (words) => `[${words}](https://a.org/install)`;
  expect(
    await gradeOf(/cut off/, source(link('Shop Installation Documentation')), page(`请参考${link('安装文档')}完成`)),
  ).toBe('warning');
  expect(await gradeOf(/cut off/, source('Shop Installation Documentation'), page('请参考安装文档完成'))).toBe('error');
});

test('a short list item is cut off, unless the translator writes items as labels', async () => {
  const item = `${CART} ${REFUND}`;
  const list = (...items) => page(items.map((text) => `- ${text}`).join('\n'));
  const source = list(item, CART, CART);
  const cut = 'Le panier garde chaque article du client';
  expect(await gradeOf(/cut off/, source, list(cut, PANIER, PANIER))).toBe('error');
  expect(await gradeOf(/cut off/, source, list(cut, PANIER.slice(0, -1), PANIER.slice(0, -1)))).toBe('warning');
});

test.each([
  ['`--shops north,south`', '`--shops` à `north,south`', 'warning'],
  ['`--shops north,south`', '`north,south`', 'error'],
  ['`Cart#total`', '`Cart.#total`', 'warning'],
  ['`MAX_ITEMS=10`', '`配置中的MAX_ITEMS=10`', 'warning'],
  ['{{< tab name="JSON" >}}', '{{< tab name="macOS" >}}', 'warning'],
  ['{{< card image="images/a.png" >}}', '{{< card image="/images/a.png" >}}', 'warning'],
  ['{{< card image="images/a.png" >}}', '{{< card image="images/b.png" >}}', 'error'],
])('%s as %s: %s', async (was, is, severity) => {
  expect(await gradeOf(/became/, page(`See ${was}.`), page(`Voir ${is}.`))).toBe(severity);
});

test('a pattern that spells out an unusual language is told to use @lang', async () => {
  const files = { 'docs/a.md': page(CART), 'docs/a.french.md': page(PANIER) };
  await expect(checkIn(files, 'docs', 'docs/@stem.french.md')).rejects.toThrow('write @lang for its language');
  expect(await checkIn(files, 'docs', 'docs/@stem.@lang.md', { to: 'french' })).toMatchObject({ ok: true, files: 1 });
});
