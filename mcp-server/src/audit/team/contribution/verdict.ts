import { percent, sum } from '../../../platform/numbers.ts';
import { someOf } from '../../../platform/text.ts';
import type { ContributionSection } from '../../model/schema/contribution.ts';

/** In lines, so that no verdict turns on rounding. */
export interface Holding {
  label: string;
  /** Their lines of the working product. */
  product: number;
  tests: number;
  all: number;
}

type Judgement = Required<Pick<ContributionSection, 'verdict' | 'verdict_detail' | 'multi_agency_effective'>>;

/** The first verdict that fits. */
export function judgeShares(holdings: Holding[]): Judgement {
  const total = {
    product: sum(holdings, (h) => h.product),
    tests: sum(holdings, (h) => h.tests),
    all: sum(holdings, (h) => h.all),
  };
  const over = ({ product }: Holding, limit: number): boolean => product * 100 > total.product * limit;
  const ranked = holdings.toSorted((a, b) => b.product - a.product);
  const major = ranked.filter((holding) => over(holding, 10));
  const give = (verdict: Judgement['verdict'], verdict_detail: string): Judgement => ({
    verdict,
    verdict_detail,
    multi_agency_effective: major.length > 1,
  });

  const [lead, ...others] = ranked;
  if (!lead || total.product === 0)
    return give('balanced', 'No contributor has product code, so there are no shares to compare.');
  const leadShare = `${lead.label} wrote ${percent(lead.product, total.product)}% of the working product`;
  const tester = total.tests * 10 >= total.all ? others.find(({ tests }) => tests * 2 > total.tests) : undefined;
  if (over(lead, 70) && tester) {
    return give(
      'complementary',
      `${leadShare}, and ${tester.label} ${percent(tester.tests, total.tests)}% of the tests.`,
    );
  }
  if (over(lead, 90)) return give('single_author_product', `${leadShare}.`);
  if (over(lead, 70)) return give('lopsided', `${leadShare}.`);
  const minor = ranked.slice(major.length).map(({ label }) => label);
  const named = minor.length > 0 ? ` At or under 10%: ${someOf(minor, 12)}.` : '';
  return give('balanced', `${leadShare}, the largest share.${named}`);
}
