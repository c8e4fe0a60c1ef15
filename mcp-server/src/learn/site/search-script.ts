import { MAX_TERM, PARTS, UNSPACED, WORD } from './search-index.ts';

/** Runs in the browser. The index loads on the first search, and only the parts that the query needs. */
export const SEARCH_SCRIPT = `'use strict';
const base = new URL('.', document.currentScript.src);
const box = document.querySelector('header input');
const results = document.querySelector('.results');
const loads = new Map();
const arrivals = new Map();
const STEP = 30;

window.stoaLoaded = (name, value) => arrivals.get(name)(value);

function load(name) {
  if (!loads.has(name)) {
    loads.set(name, new Promise((resolve, reject) => {
      arrivals.set(name, resolve);
      document.head.append(element('script', { src: new URL('search/' + name + '.js', base), onerror: reject }));
    }));
  }
  return loads.get(name);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function termsOf(query) {
  return (query.normalize('NFKC').match(${WORD}) ?? []).flatMap((word) => {
    const characters = [...word];
    if (!${UNSPACED}.test(word) || characters.length === 1) return [word.toLowerCase().slice(0, ${MAX_TERM})];
    return characters.slice(1).map((character, index) => characters[index] + character);
  });
}

async function scoresOf(wanted, pages) {
  const scores = new Map();
  for (const [term, gaps] of await load(String(wanted.charCodeAt(0) % ${PARTS}))) {
    if (!term.startsWith(wanted)) continue;
    for (let index = 0, page = 0; index < gaps.length; index += 2) {
      page += gaps[index];
      const score = (term === wanted ? 2 : 1) * (1 + Math.log(gaps[index + 1]));
      scores.set(page, Math.max(score, scores.get(page) ?? 0));
    }
  }
  pages.forEach(([, path], page) => {
    const at = path.toLowerCase().lastIndexOf(wanted);
    if (at < 0) return;
    const inName = at > path.lastIndexOf('/', path.length - 2);
    scores.set(page, (scores.get(page) ?? 0) + (inName ? 6 : 1));
  });
  return scores;
}

async function find(query) {
  const pages = await load('pages');
  const all = await Promise.all(termsOf(query).map((term) => scoresOf(term, pages)));
  const typed = query.toLowerCase();
  const rank = (page) =>
    all.reduce((sum, scores) => sum + scores.get(page) * Math.log(1 + pages.length / scores.size), 0) +
    (('/' + pages[page][1].toLowerCase()).endsWith('/' + typed) ? 1000 : 0);
  return [...(all[0]?.keys() ?? [])]
    .filter((page) => all.every((scores) => scores.has(page)))
    .map((page) => [rank(page), pages[page]])
    .sort((a, b) => b[0] - a[0])
    .map(([, page]) => page);
}

function show(found, count) {
  const rows = found.slice(0, count).map(([id, path, summary]) =>
    element('li', {}, element('a', { href: new URL('pages/' + id + '.html', base) }, path), element('p', {}, summary)));
  const said = found.length === 0 ? 'No note has all of these words.' : found.length.toLocaleString('en') + (found.length === 1 ? ' result' : ' results');
  const more = found.length > count ? [element('button', { onclick: () => show(found, count + 10 * STEP) }, 'Show more')] : [];
  results.replaceChildren(element('p', { role: 'status', className: 'muted' }, said), element('ol', {}, ...rows), ...more);
}

async function search() {
  const query = box.value.trim();
  const found = query ? await find(query).catch(() => null) : [];
  if (query !== box.value.trim()) return;
  if (found) show(found, STEP);
  else results.replaceChildren('The search index did not load. Build the site again, and keep its folder whole.');
  results.hidden = !query;
  document.querySelector('article').hidden = Boolean(query);
}

box.hidden = false;
box.addEventListener('input', search);
addEventListener('pageshow', search);
addEventListener('keydown', (event) => {
  const links = results.hidden ? [] : [...results.querySelectorAll('a')];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === '/' && event.target !== box) box.focus();
  else if (event.key === 'Escape') { box.value = ''; search(); }
  else if (event.key === 'Enter' && event.target === box && !event.isComposing) links[0]?.click();
  else if (step && links.length > 0 && !event.isComposing) (links[Math.min(links.indexOf(event.target) + step, links.length - 1)] ?? box).focus();
  else return;
  event.preventDefault();
});

const tree = document.querySelector('.tree');
if (tree) tree.scrollTop = (tree.querySelector('[aria-current]')?.offsetTop ?? 0) - tree.clientHeight / 2;
`;
