import { sum } from '../../../../platform/numbers.ts';
import type { RouteChoice } from '../../../model/mode.ts';
import type { Glossary } from '../check/glossary.ts';
import { FENCED_CODE } from '../markdown/dialect.ts';

/** Languages that small models translate well. */
const COMMON = 'ar cs da de el en es fi fr he hi id it ja ko nb nl no pl pt ro ru sv th tr uk vi zh'.split(' ');
const HIGH_STAKES_NAME = /(^|[/_. -])(licen[cs]e|terms|privacy|legal|security|safety|compliance|eula)([/_. -]|$)/i;
const HIGH_STAKES_WORDS =
  /\b(warrant(?:y|ies)|liability|indemnif\w+|governing law|dosage|contraindicat\w+|overdose|serious injury|electric shock)\b/gi;

let commonNames: Set<string> | undefined;

function isCommon(language: string): boolean {
  commonNames ??= new Set(
    COMMON.flatMap((tag) =>
      ['en', tag].map((spoken) => new Intl.DisplayNames(spoken, { type: 'language' }).of(tag)?.toLowerCase() ?? tag),
    ),
  );
  const name = language.trim().toLowerCase();
  return (
    COMMON.includes(name.split(/[-_]/)[0] ?? '') ||
    [name, ...name.split(/[\s()]+/)].some((word) => commonNames?.has(word))
  );
}

function riskOf(path: string, text: string, glossary: Glossary): string | undefined {
  if (HIGH_STAKES_NAME.test(path) || (text.match(HIGH_STAKES_WORDS)?.length ?? 0) >= 3) {
    return 'high-stakes meaning: legal, security, medical or safety text';
  }
  const code = sum(text.match(FENCED_CODE) ?? [], (block) => block.length);
  if (code > 1000 && code > 0.6 * text.length) return 'code-heavy text: over 60% of it is code blocks';
  if (glossary.hasConflicts && glossary.termsIn(text).some(({ conflict }) => conflict)) {
    return 'a glossary conflict: it uses a term that the glossary decides in two ways';
  }
  return undefined;
}

export function chooseRoute(path: string, text: string, language: string, glossary: Glossary): RouteChoice {
  const risk = riskOf(path, text, glossary);
  if (risk)
    return { route: 'high_reasoning', budgetReason: 'a wrong reading costs more than the model', riskReason: risk };
  const riskReason = 'ordinary prose; the validators catch damage to its structure';
  return isCommon(language)
    ? { route: 'cheap_translation', budgetReason: 'a widely written language, which a small model handles', riskReason }
    : {
        route: 'uncommon_translation',
        budgetReason: 'a less widely written language needs a larger model',
        riskReason,
      };
}
