// From a source's path to its targets.
import { posix } from 'node:path';
import { classifyPath } from '../../../code/files/classify.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Plan } from '../../model/mode.ts';
import { type Matcher, termMatcher } from '../../queue/scope/terms.ts';
import { type Contract, checkName } from './contract.ts';
import type { PLACEHOLDERS, Rule } from './rules.ts';

/** The file that stands for its folder. */
const INDEX_NAMES: Record<string, string> = { py: '__init__', ts: 'index', js: 'index', rs: 'mod' };
const NAMED_AFTER_CLASS = ['java', 'kt', 'cs', 'swift', 'scala'];

const matchers = new Map<string, Matcher>();

export function matches(pattern: string, path: string): boolean {
  const matcher = matchers.get(pattern) ?? termMatcher(pattern || '**');
  matchers.set(pattern, matcher);
  return matcher(path);
}

function fill(template: string, path: string, { sourceRoot, outputRoot }: Contract): string {
  const { dir, name, ext } = posix.parse(path.startsWith(`${sourceRoot}/`) ? path.slice(sourceRoot.length + 1) : path);
  const words = name.match(/\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[^\p{Lu}\s_.-]+/gu) ?? [name];
  const values: Record<string, string> = {
    '{dir}': dir || '.',
    '{name}': name,
    '{Name}': words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
    '{kebab-name}': words.join('-').toLowerCase(),
    '{snake_name}': words.join('_').toLowerCase(),
    '{ext}': ext.slice(1),
  } satisfies Record<(typeof PLACEHOLDERS)[number], string>;
  const filled = template.replace(/\{[\w-]+\}/g, (placeholder) => values[placeholder] ?? placeholder);
  const target = posix.join(outputRoot, filled);
  if (!target.startsWith(`${outputRoot}/`)) throw new Refusal(`The target of ${path} would lie outside ${outputRoot}.`);
  checkName(target);
  return target;
}

/** The same tree with the target's extension. Only code becomes code. */
function defaultRule(path: string, { extension }: Contract): Rule | undefined {
  if (!extension || (classifyPath(`a.${extension}`).isCode && !classifyPath(path).isCode)) return undefined;
  const { name, ext } = posix.parse(path);
  const index = INDEX_NAMES[ext.slice(1)] === name ? INDEX_NAMES[extension] : undefined;
  const stem = index ?? (NAMED_AFTER_CLASS.includes(extension) ? '{Name}' : '{name}');
  return { mapping: 'one_to_one', source: '**', targets: [`{dir}/${stem}.${extension}`] };
}

/** The first rule that maps the source, and every support rule that names it. Undefined if none does. */
export function planFor(path: string, contract: Contract): Required<Plan> | undefined {
  const rules = contract.mappings.filter(({ source }) => matches(source, path));
  const main = rules.find(({ mapping }) => mapping !== 'generated_support') ?? defaultRule(path, contract);
  const support = rules.filter(({ mapping }) => mapping === 'generated_support');
  const templates = [main ?? [], support].flat().flatMap(({ targets }) => targets);
  if (templates.length === 0) return undefined;
  const isPlain = !main || main.mapping === 'one_to_one';
  return {
    targets: [...new Set(templates.map((template) => fill(template, path, contract)))],
    mapping: isPlain && support.length > 0 ? 'generated_support' : (main?.mapping ?? 'one_to_one'),
  };
}

/** The mapping by which one target comes from one source. */
export function mappingOf(path: string, target: string, contract: Contract): Rule['mapping'] {
  const rules = contract.mappings.filter(({ source }) => matches(source, path));
  const rule = rules.find(({ targets }) => targets.some((template) => fill(template, path, contract) === target));
  return rule?.mapping ?? 'one_to_one';
}
